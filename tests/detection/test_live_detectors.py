from importlib.resources import files

import pytest

from handrail.detection.live_detectors import LiveDetectorRegistry
from handrail.plant.loader import parse_plant
from handrail.simulator.plant import SimulatedPlant

START = 1_800_000_000
PLANT = parse_plant(files("handrail.simulator").joinpath("demo.yaml").read_bytes())


class DemoSimulation:
    def __init__(self, *devices):
        self.now, self.simulated, self.devices = START, SimulatedPlant(PLANT, START), devices
        self.detection = LiveDetectorRegistry(
            PLANT, {name: PLANT.get_kind(name).detect or PLANT.kinds["pump"].detect for name in devices}
        )

    def run_until_finding(self, seconds, step=2):
        """The first findings, if any come in this time."""
        for _ in range(seconds // step):
            self.now += step
            reports = self.simulated.run_step(self.now)
            if found := [
                f
                for name in self.devices
                for f in self.detection.process_readings(name, self.now, reports[name])
            ]:
                return found
        return []


@pytest.mark.parametrize(
    ("fault", "point"),
    [
        ("slipping_belt", "duct_pressure_pa"),
        ("stuck_valve", "supply_temp_c"),
        ("drifting_sensor", "mixed_temp_c"),
    ],
)
def test_demo_fault_is_detected_within_two_minutes_and_clears_after_repair(fault, point):
    demo = DemoSimulation("ahu-1")
    assert demo.run_until_finding(90) == []
    demo.simulated.inject_fault("ahu-1", fault, demo.now)
    (finding,) = demo.run_until_finding(120)
    assert point in finding.points
    assert point in finding.text.es
    demo.simulated.clear_faults("ahu-1", None, demo.now)
    assert [] in (demo.run_until_finding(2) for _ in range(120))


@pytest.mark.parametrize(
    ("device", "point", "value"),
    [
        ("ahu-1", "fan_speed_pct", 90),
        ("ahu-1", "fan_speed_pct", 20),
        ("boiler-2", "flow_setpoint_c", 75),
        ("cold-room-1", "door_open", True),
        ("pump-1", "running", False),
    ],
)
def test_operator_change_causes_no_findings_on_device_or_drained_tank(device, point, value):
    demo = DemoSimulation(device, "tank-1")
    assert demo.run_until_finding(150) == []
    demo.simulated.devices[device].values[point] = value
    assert demo.run_until_finding(600) == []


def test_valve_settling_after_large_change_is_not_reported_frozen():
    demo = DemoSimulation("ahu-1")
    for speed in (90, 20, 60):
        demo.simulated.devices["ahu-1"].values["fan_speed_pct"] = speed
        assert demo.run_until_finding(300) == []


def test_fault_is_detected_after_fan_speed_change():
    demo = DemoSimulation("ahu-1")
    demo.run_until_finding(100)
    demo.simulated.devices["ahu-1"].values["fan_speed_pct"] = 70
    assert demo.run_until_finding(120) == []
    demo.simulated.inject_fault("ahu-1", "slipping_belt", demo.now)
    assert "duct_pressure_pa" in demo.run_until_finding(120)[0].points


@pytest.mark.parametrize("step", [120, 600])
def test_sparsely_reporting_device_is_trained_on_daily_cycle_before_scoring(step):
    demo = DemoSimulation("ahu-1", "cold-room-1")
    assert demo.run_until_finding(2 * 86400, step) == []
    demo.simulated.inject_fault("ahu-1", "slipping_belt", demo.now)
    assert "duct_pressure_pa" in demo.run_until_finding(30 * step, step)[0].points
