import numpy as np
import pytest

from handrail.detection.air_handler.threshold_rules import THRESHOLD_RULES
from handrail.detection.detector import Detector
from handrail.detection.findings import SignalChannel
from handrail.errors import HandrailError

COOLING = {
    "supply_temp": 13,
    "supply_setpoint": 13,
    "mixed_temp": 25.6,
    "return_temp": 24,
    "outdoor_temp": 32,
    "duct_pressure": 250,
    "duct_setpoint": 250,
    "fan_speed": 60,
    "cooling_valve": 50,
    "heating_valve": 0,
    "outdoor_damper": 20,
}
HEATING = COOLING | {"outdoor_temp": -20, "mixed_temp": 15.2, "supply_temp": 22, "supply_setpoint": 22}
HEATING |= {"cooling_valve": 0, "heating_valve": 40}
FREE = COOLING | {"outdoor_temp": 9, "mixed_temp": 12, "cooling_valve": 0, "outdoor_damper": 80}
ASSISTED = COOLING | {"outdoor_temp": 17, "mixed_temp": 17, "outdoor_damper": 100}

# A healthy state, the point to move, and values just short of the limit and just past it.
LIMITS = {
    "FC1": (COOLING | {"fan_speed": 95}, "duct_pressure", 226, 224),
    "FC2": (COOLING, "mixed_temp", 20.1, 19.9),
    "FC3": (COOLING, "mixed_temp", 37.9, 38.1),
    "FC4": (FREE, "cooling_valve", np.arange(180) // 10 % 2 * 20, np.arange(180) // 5 % 2 * 20),
    "FC5": (HEATING, "supply_temp", 12.3, 12.1),
    "FC6": (COOLING, "mixed_temp", 27.9, 28.1),
    "FC7": (HEATING | {"heating_valve": 100}, "supply_temp", 21.1, 20.9),
    "FC8": (FREE, "supply_temp", 16.1, 16.3),
    "FC9": (FREE, "outdoor_temp", 15.9, 16.1),
    "FC10": (ASSISTED, "mixed_temp", 21.2, 21.3),
    "FC11": (ASSISTED, "outdoor_temp", 8.1, 7.9),
    "FC12": (COOLING, "supply_temp", 30.5, 30.7),
    "FC13": (COOLING | {"cooling_valve": 100}, "supply_temp", 13.9, 14.1),
    "FC14": (FREE, "supply_temp", 9.9, 9.7),
    "FC15": (FREE, "supply_temp", 16.1, 16.3),
    "AH1": (COOLING, "heating_valve", 0, 10),
    "AH2": (FREE, "mixed_temp", 18.2, 18.4),
    "AH3": (COOLING | {"cooling_valve": 55}, "supply_temp", 25.5, 25.7),
    "AH4": (COOLING | {"fan_speed": 0}, "supply_temp", 41.9, 42.1),
    "AH5": (FREE | {"outdoor_damper": 100, "mixed_temp": 9}, "supply_temp", 11.7, 11.9),
    "AH6": (COOLING | {"fan_speed": 0, "cooling_valve": 0}, "supply_temp", 14.1, 13.9),
    "AH7": (COOLING, "supply_temp", 15.9, 16.1),
    "AH8": (
        COOLING | {"mixed_temp": 22, "outdoor_damper": np.where(np.arange(180) < 5, 100, 20)},
        "outdoor_temp",
        15.1,
        14.9,
    ),
    "AH9": (COOLING, "duct_pressure", 337, 338),
    "AH13": (COOLING | {"fan_speed": 0, "outdoor_temp": 15}, "mixed_temp", 27.9, 28.1),
}


def detect_episodes(state, *, imperial=False, times=None, batch=180):
    channels, columns = [], []
    for role, value in state.items():
        unit = "Pa" if role.startswith("duct") else "degC" if role.endswith(("temp", "setpoint")) else "%"
        if imperial:
            unit, factor, offset = {
                "Pa": ("inH2O", 1 / 249.089, 0),
                "degC": ("degF", 1.8, 32),
                "%": (None, 0.01, 0),
            }[unit]
            value = value * factor + offset
        channels.append(SignalChannel(role, unit, role))
        columns.append(np.broadcast_to(value, 180))
    detector, values = Detector(channels, None), np.column_stack(columns).astype(float)
    times = 60.0 * np.arange(180) if times is None else times
    batches = (slice(start, start + batch) for start in range(0, 180, batch))
    found = [episode for rows in batches for episode in detector.process_rows(times[rows], values[rows])]
    return {episode.finding.code: (episode.first_row, episode.last_row) for episode in found}


@pytest.mark.parametrize("state", [COOLING, HEATING, FREE, ASSISTED])
def test_healthy_air_handler_has_no_findings(state):
    assert detect_episodes(state) == {}


@pytest.mark.parametrize("imperial", [False, True])
@pytest.mark.parametrize("code", [condition.code for condition in THRESHOLD_RULES])
def test_each_rule_triggers_at_its_threshold_in_any_unit(code, imperial):
    state, role, within, past = LIMITS[code]
    assert code not in detect_episodes(state | {role: within}, imperial=imperial)
    assert code in detect_episodes(state | {role: past}, imperial=imperial)


@pytest.mark.parametrize("batch", [1, 7, 180])
def test_rules_are_suppressed_for_30_minutes_after_fan_start_then_need_30_minutes_persistence(batch):
    state = COOLING | {"cooling_valve": 100, "supply_temp": 18, "fan_speed": 60 * (np.arange(180) >= 50)}
    assert detect_episodes(state, batch=batch) == {"FC13": (110, 179)}


def test_guideline_condition_cleared_within_delay_has_no_findings():
    state = COOLING | {"duct_pressure": 100}
    assert detect_episodes(state | {"fan_speed": 100}).keys() == {"FC1"}
    assert detect_episodes(state | {"fan_speed": np.where(np.arange(180) % 30, 100, 60)}) == {}


@pytest.mark.parametrize("batch", [1, 7, 180])
def test_intermittent_condition_is_one_episode_when_active_for_half_of_two_hours(batch):
    most, few = (COOLING | {"heating_valve": 10 * (np.arange(180) % 30 < spell)} for spell in (20, 12))
    assert detect_episodes(most, batch=batch) == {"AH1": (109, 179)}
    assert detect_episodes(few, batch=batch) == {}


def test_continuous_episode_ends_when_condition_clears():
    assert detect_episodes(COOLING | {"heating_valve": 10 * (np.arange(180) < 150)}) == {"AH1": (60, 149)}


@pytest.mark.parametrize(
    ("code", "sound", "change"),
    [
        # Stuck shut, and stuck open, with outdoor and return air only 4 °C apart.
        ("AH2", ASSISTED | {"outdoor_temp": 20, "mixed_temp": 20}, {"mixed_temp": 24}),
        ("AH2", COOLING | {"outdoor_temp": 28, "mixed_temp": 24.8}, {"mixed_temp": 28}),
        (
            "AH2",
            HEATING | {"outdoor_temp": 4, "outdoor_damper": 0, "mixed_temp": 21},
            {"mixed_temp": 20},
        ),
        ("AH3", HEATING | {"supply_temp": 16, "supply_setpoint": 16}, {"heating_valve": 60}),
        (
            "AH5",
            FREE | {"fan_speed": 10, "outdoor_damper": 0, "mixed_temp": 24, "supply_temp": 26},
            {"supply_temp": 28},
        ),
        ("AH7", HEATING, {"supply_temp": 18}),
    ],
)
def test_threshold_rules_detect_faults_missed_by_guideline36(code, sound, change):
    assert detect_episodes(sound) == {}
    assert detect_episodes(sound | change).keys() == {code}


@pytest.mark.parametrize(
    "state",
    [
        pytest.param(COOLING | {"outdoor_temp": 12, "mixed_temp": 21.6}, id="no economiser"),
        pytest.param(COOLING | {"duct_pressure": 400, "fan_speed": 30}, id="fan at its least"),
        pytest.param(FREE | {"supply_setpoint": 20}, id="supply air left to float"),
        pytest.param(COOLING | {"supply_temp": np.linspace(22, 11, 180)}, id="slow loop"),
        pytest.param(
            COOLING | {"fan_speed": 0, "cooling_valve": 0, "supply_temp": np.linspace(8, 18, 180)},
            id="coil still cold",
        ),
        pytest.param(
            HEATING | {"fan_speed": 0, "heating_valve": 0, "supply_temp": np.linspace(33, 25, 180)},
            id="coil still warm",
        ),
    ],
)
def test_normal_operation_resembling_fault_has_no_findings(state):
    assert detect_episodes(state) == {}


def test_data_gap_does_not_count_toward_persistence():
    times = 60.0 * np.arange(180) + 86400 * (np.arange(180) >= 50)
    assert detect_episodes(COOLING | {"heating_valve": 10}, times=times) == {"AH1": (110, 179)}


def test_rule_with_missing_point_has_no_findings():
    assert detect_episodes(COOLING | {"cooling_valve": np.nan, "supply_temp": 5}) == {}


def test_role_with_incompatible_unit_is_rejected():
    with pytest.raises(HandrailError, match="As supply_temp, SAT needs a unit such as degC, not bar"):
        Detector([SignalChannel("SAT", "bar", "supply_temp")], None)
