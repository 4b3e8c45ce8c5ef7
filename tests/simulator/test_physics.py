from importlib.resources import files

import pytest

from handrail.plant.loader import parse_plant
from handrail.plant.readings import Quality, Reading
from handrail.simulator.plant import SimulatedPlant

DEMO = parse_plant(files("handrail.simulator").joinpath("demo.yaml").read_bytes())
NOON = 1_800_010_000
INTERLOCKED = """
kinds:
  press:
    points:
      force_kn: {type: number}
      oil_c: {type: number}
      guard_closed: {type: boolean}
      healthy: {type: boolean, alarm: false}
      mode: {type: enum, values: [tripped, hand, remote], alarm: tripped}
    actions:
      set_force:
        sets: force_kn
        min: 0.5
        max: 2.5
        require: ["guard_closed and mode == 'remote'", "40 < oil_c < 45"]
  silo:
    points: {weight_t: {type: integer}}
devices:
  press-1: {kind: press, topic: p/1, require: {set_force: "device('silo-1').weight_t >= 300"}}
  silo-1: {kind: silo, topic: s/1}
"""


@pytest.mark.parametrize("plant", [DEMO, parse_plant(INTERLOCKED)])
def test_initial_values_satisfy_limits_alarms_and_interlocks(plant):
    reports = SimulatedPlant(plant, NOON).run_step(NOON + 2)

    def read_point(device, point):
        return Reading(reports[device][point], 0, Quality.GOOD)

    for device, values in reports.items():
        kind = plant.get_kind(device)
        assert all(
            p.is_valid_value(values[name]) and not p.is_alarm_value(values[name])
            for name, p in kind.points.items()
        )
        for name, action in kind.actions.items():
            assert action.min is None or action.min < values[action.sets] < action.max
            assert all(
                rule.is_satisfied(device, read_point, values[action.sets])
                for rule in plant.get_interlocks(device, name)
            )


def test_higher_fan_speed_raises_supply_temperature_within_one_minute():
    plant = SimulatedPlant(DEMO, NOON)
    plant.devices["ahu-3"].values["fan_speed_pct"] = 85
    reports = plant.run_step(NOON + 60)
    assert reports["ahu-3"]["supply_temp_c"] > reports["ahu-2"]["supply_temp_c"] + 1


def test_same_seed_produces_same_reports():
    first, repeated, other = (SimulatedPlant(DEMO, NOON, seed).run_step(NOON + 2) for seed in (1, 1, 2))
    assert first == repeated != other


def test_readings_stay_near_setpoints_for_24_hours_without_faults():
    plant = SimulatedPlant(DEMO, NOON)
    for seconds in range(0, 86400, 600):
        reports = plant.run_step(NOON + seconds)
        assert reports["ahu-1"]["supply_temp_c"] == pytest.approx(16, abs=0.6)
        assert reports["cold-room-1"]["room_temp_c"] == pytest.approx(4, abs=0.8)
        assert reports["tank-1"]["level_pct"] > 40


@pytest.mark.parametrize(
    ("device", "fault", "point", "low", "high"),
    [
        ("ahu-3", "slipping_belt", "duct_pressure_pa", 50, 70),
        ("ahu-3", "stuck_valve", "cooling_valve_pct", 99, 100),
        ("ahu-3", "drifting_sensor", "mixed_temp_c", 32, 40),
        ("pump-1", "stuck_valve", "flow_m3h", 0, 0),
        ("tank-1", "stuck_valve", "level_pct", 0, 20),
    ],
)
def test_fault_affects_readings_until_cleared(device, fault, point, low, high):
    plant = SimulatedPlant(DEMO, NOON)
    plant.inject_fault(device, fault, NOON)
    assert low <= plant.run_step(NOON + 600)[device][point] <= high
    plant.clear_faults(device, fault, NOON + 600)
    assert not low <= plant.run_step(NOON + 1200)[device][point] <= high
