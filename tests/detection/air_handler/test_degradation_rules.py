"""An air handler held against what it did before."""

import numpy as np
import pytest

from handrail.detection.detector import Detector
from handrail.detection.findings import SignalChannel
from tests.detection.air_handler.test_detector import COOLING, FREE, HEATING

DAY = 288  # Rows, five minutes apart.
# A sound state, the point to move, and values just short of the limit and just past it.
LIMITS = [
    ("AH10", FREE, "supply_temp", 14.3, 14.5),
    ("AH10", FREE, "supply_temp", 11.7, 11.5),
    ("AH11", HEATING, "mixed_temp", 10.8, 10.6),
    ("AH12", COOLING, "supply_temp", 19.8, 20.1),
    ("AH12", HEATING, "supply_temp", 18.3, 18),
]
LEAKING = FREE | {"supply_temp": 15}
ROLES = [role for role in FREE if role != "supply_setpoint"]


def make_detector(degrees="degC"):
    units = (degrees if role.endswith("temp") else "Pa" if "duct" in role else "%" for role in ROLES)
    return Detector([SignalChannel(role, unit, role) for role, unit in zip(ROLES, units, strict=True)], None)


def feed_rows(watching, *days, rows=DAY, first_day=0, batch=10_000):
    values = np.repeat([[float(day[role]) for role in ROLES] for day in days], rows, axis=0)
    times = 300.0 * (first_day * DAY + np.arange(len(values)))
    batches = (slice(start, start + batch) for start in range(0, len(times), batch))
    return [episode for part in batches for episode in watching.process_rows(times[part], values[part])]


def detect_finding_codes(*days, rows=DAY):
    return {episode.finding.code for episode in feed_rows(make_detector(), *days, rows=rows)}


@pytest.mark.parametrize(("code", "sound", "role", "within", "past"), LIMITS)
def test_degradation_within_fixed_thresholds_is_detected(code, sound, role, within, past):
    assert detect_finding_codes(sound | {role: past}, sound | {role: past}) == set()
    assert detect_finding_codes(sound, sound | {role: within}) == set()
    assert detect_finding_codes(sound, sound | {role: past}) == {code}


@pytest.mark.parametrize(("code", "sound", "role", "within", "past"), LIMITS)
def test_repair_causes_no_findings(code, sound, role, within, past):
    assert detect_finding_codes(sound | {role: past}, sound) == set()


@pytest.mark.parametrize(
    ("before", "after"),
    [
        pytest.param(FREE, FREE | {"outdoor_damper": 50, "mixed_temp": 16.5, "supply_temp": 19.5}, id="mix"),
        pytest.param(HEATING, HEATING | {"fan_speed": 95, "mixed_temp": 10.6}, id="suction"),
        pytest.param(COOLING, COOLING | {"fan_speed": 95, "supply_temp": 21}, id="air"),
        pytest.param(COOLING, COOLING | {"cooling_valve": 30, "supply_temp": 21}, id="valve"),
        pytest.param(
            HEATING, HEATING | {"outdoor_temp": -10, "mixed_temp": 17.2, "supply_temp": 19.5}, id="water"
        ),
        pytest.param(
            HEATING | {"outdoor_damper": 30, "mixed_temp": 10.8},
            HEATING | {"mixed_temp": 22, "supply_temp": 31},
            id="damper",
        ),
    ],
)
def test_history_under_other_conditions_is_ignored(before, after):
    assert detect_finding_codes(before, after) == set()


def test_samples_near_threshold_finding_are_excluded_from_baseline():
    overpressure = FREE | {"duct_pressure": 400}
    assert detect_finding_codes(FREE, FREE, FREE, LEAKING, rows=[100, 20, 100, DAY]) == {"AH10"}
    assert detect_finding_codes(FREE, overpressure, FREE, LEAKING, rows=[100, 20, 100, DAY]) == {"AH9"}


def test_active_coil_fault_does_not_mask_damper_change():
    starved = HEATING | {"heating_valve": 60, "supply_temp": 16}
    assert detect_finding_codes(starved, starved | {"mixed_temp": 10.6, "supply_temp": 11.4}) == {
        "AH3",
        "AH11",
    }


def test_history_before_long_shutdown_is_ignored():
    for first_day, found in ((29, {"AH10"}), (32, set())):
        watching = make_detector()
        feed_rows(watching, FREE)
        assert {e.finding.code for e in feed_rows(watching, LEAKING, first_day=first_day)} == found


def test_baseline_reset_accepts_change_as_normal():
    watching = make_detector()
    assert feed_rows(watching, FREE, FREE, FREE, FREE, LEAKING)
    watching.reset_baseline()
    assert feed_rows(watching, LEAKING, first_day=5) == []
    assert watching.active_episodes == []


def test_row_by_row_results_match_batch_results():
    days = (FREE, LEAKING, FREE | {"duct_pressure": 400}, FREE, LEAKING)
    whole = feed_rows(make_detector(), *days)
    assert [found.finding.code for found in whole] == ["AH10", "AH9", "AH10"]
    assert feed_rows(make_detector(), *days, batch=1) == whole == feed_rows(make_detector(), *days, batch=37)


def test_finding_reports_expected_value_in_point_unit():
    days = [
        {role: value * 1.8 + 32 if role.endswith("temp") else value for role, value in day.items()}
        for day in (FREE, LEAKING)
    ]
    (found,) = feed_rows(make_detector("degF"), *days)
    assert "supply_temp 59 °F, expected 55.4 °F" in found.finding.text.en
    assert "se esperaba 55,4 °F" in found.finding.text.es
