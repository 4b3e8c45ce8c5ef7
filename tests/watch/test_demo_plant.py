"""The demo's own alarms and detectors, on its simulated devices."""

from importlib.resources import files

import pytest

from handrail.plant.automation import AlarmRule
from handrail.plant.loader import parse_plant
from handrail.simulator.plant import SimulatedPlant

DEMO_PLANT = parse_plant((files("handrail.simulator") / "demo.yaml").read_bytes())


def build_plant_with_detectors(*devices):
    """Detectors are slow, so each test runs only those of `devices`."""
    detector_disabled = {"alarms": {"fault": AlarmRule(enabled=False)}}
    updated_devices = {
        name: device if name in devices else device.model_copy(update=detector_disabled)
        for name, device in DEMO_PLANT.devices.items()
    }
    return DEMO_PLANT.model_copy(update={"devices": updated_devices})


class DemoHarness:
    def __init__(self, alarm_harness):
        self.alarm_harness, self.simulated_plant = (
            alarm_harness,
            SimulatedPlant(DEMO_PLANT, alarm_harness.now),
        )
        self.advance_time(90)

    def advance_time(self, seconds, step_s=2):
        for _ in range(seconds // step_s):
            self.alarm_harness.values = self.simulated_plant.run_step(self.alarm_harness.now + step_s)
            self.alarm_harness.advance_time(step_s, step_s)


@pytest.mark.parametrize(
    ("device", "fault", "name", "evidence"),
    [
        ("ahu-3", "slipping_belt", "low_duct_pressure", "duct_pressure_pa"),
        ("ahu-2", "stuck_valve", "no_cooling", "cooling_valve_pct"),
        ("ahu-1", "drifting_sensor", "mixed_air_mismatch", "mixed_temp_c"),
        ("pump-1", "dead", "offline", "Offline"),
    ],
)
def test_each_fault_raises_one_alarm(create_harness, device, fault, name, evidence):
    demo = DemoHarness(create_harness(build_plant_with_detectors(device)))
    demo.simulated_plant.inject_fault(device, fault, demo.alarm_harness.now)
    demo.advance_time(360)
    assert (demo.alarm_harness.listed_alarms, demo.alarm_harness.events) == (
        [(device, name, "active")],
        ["raised"],
    )
    assert evidence in demo.alarm_harness.only_alarm.text.en


def test_healthy_week_raises_no_custom_or_built_in_alarm(create_harness):
    """benchmarks/healthy_week.py runs it with the detectors too."""
    demo = DemoHarness(create_harness(build_plant_with_detectors()))
    demo.advance_time(7 * 86400, step_s=1800)
    assert demo.alarm_harness.stored_alarms == {}


def test_normal_setpoint_changes_raise_no_alarm(create_harness):
    demo = DemoHarness(create_harness(build_plant_with_detectors("ahu-3")))
    for speed, setpoint in ((20, 0), (90, 8), (20, 4), (50, 0)):
        demo.simulated_plant.devices["ahu-3"].values["fan_speed_pct"] = speed
        demo.simulated_plant.devices["cold-room-1"].values["setpoint_c"] = setpoint
        demo.advance_time(160)
    assert demo.alarm_harness.stored_alarms == {}
