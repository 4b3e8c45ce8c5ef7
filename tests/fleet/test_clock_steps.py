"""A reversed clock step leaves the ages of readings correct, and no step makes a stale reading good."""

import json

import pytest

from handrail.fleet.fleet import Fleet
from handrail.plant.timing import ChangeTiming
from tests.support.control_harness import PLANT, ControlHarness

YEAR_S = 365 * 86400
REVERSED_STEPS = [
    (YEAR_S, -YEAR_S),
    (-YEAR_S, YEAR_S),
    (YEAR_S, 3600, -YEAR_S - 3600),
    (-YEAR_S, -3600, YEAR_S + 3600),
    (YEAR_S, -3600, 3600 - YEAR_S),
    (YEAR_S, -2 * YEAR_S, YEAR_S),
    (YEAR_S, -YEAR_S, YEAR_S, -YEAR_S),
]


class ClockStepHarness(ControlHarness):
    """Control reads from a `Fleet` that has a monotonic clock."""

    def __init__(self):
        super().__init__(PLANT.replace("policy: {", "policy: {stale_after: 5m, "), state={})
        self.fleet = Fleet(self.plant, lambda: self.now, monotonic_clock=lambda: self.now - self.clock_offset)
        self.report_state("ahu-1", fan_speed_pct=50)

    def get_reading(self, device, point):
        return self.fleet.read_point(device, point)

    def report_state(self, device, **values):
        self.fleet.handle_messages([(f"p/{device}/state", json.dumps(values).encode(), False)])

    def run_clock_steps(self, steps_s):
        """After each step, ahu-2 reports and 3 seconds elapse."""
        for step_s in steps_s:
            self.step_clock(step_s)
            self.report_state("ahu-2", fan_speed_pct=50)
            self.advance_time(3)

    def get_age_and_quality(self, device="ahu-1"):
        reading = self.get_reading(device, "fan_speed_pct")
        return reading.age_s, reading.quality


@pytest.fixture
def harness() -> ClockStepHarness:
    return ClockStepHarness()


@pytest.mark.parametrize("steps_s", REVERSED_STEPS)
@pytest.mark.parametrize(("age_s", "quality"), [(100, "good"), (301, "stale")])
def test_reversed_step_preserves_age(harness: ClockStepHarness, steps_s, age_s, quality):
    harness.advance_time(age_s)
    harness.run_clock_steps(steps_s)
    assert harness.get_age_and_quality() == (age_s + 3 * len(steps_s), quality)


@pytest.mark.parametrize("step_s", [YEAR_S, -YEAR_S])
def test_report_between_steps_keeps_its_age_and_is_replaceable(harness: ClockStepHarness, step_s):
    harness.run_clock_steps([step_s])
    harness.step_clock(-step_s)
    assert harness.get_age_and_quality("ahu-2") == (3, "good")
    harness.report_state("ahu-2", fan_speed_pct=60)
    assert harness.get_reading("ahu-2", "fan_speed_pct").value == 60


def test_device_timestamp_received_between_steps_is_good_afterwards(harness: ClockStepHarness):
    harness.run_clock_steps([YEAR_S])
    harness.report_state("ahu-1", fan_speed_pct=60, ts=harness.now - YEAR_S)
    harness.step_clock(-YEAR_S)
    reading = harness.get_reading("ahu-1", "fan_speed_pct")
    assert (reading.value, reading.quality) == (60, "good")


@pytest.mark.parametrize("steps_s", [(1800,), (-3600, 1800), (-1700, 1800), (1800, -60)])
def test_unreversed_forward_step_makes_reading_stale(harness: ClockStepHarness, steps_s):
    harness.run_clock_steps(steps_s)
    assert harness.get_age_and_quality()[1] == "stale"


def test_backward_step_larger_than_forward_step_does_not_reduce_age(harness: ClockStepHarness):
    harness.advance_time(300)
    harness.run_clock_steps([60, -200])
    assert harness.get_age_and_quality() == (306, "stale")


@pytest.mark.parametrize("step_s", [YEAR_S, -YEAR_S])
def test_revert_is_sent_after_reversed_step(harness: ClockStepHarness, step_s):
    change, _ = harness.submit_steps(harness.build_step("ahu-1", 55), timing=ChangeTiming(duration_s=120))
    harness.ack_command(change)
    harness.advance_time(100)
    harness.run_clock_steps([step_s, -step_s])
    harness.advance_time(14)
    assert harness.sent == [("ahu-1", 55), ("ahu-1", 50)]
