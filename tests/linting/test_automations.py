import json
from importlib.resources import files

import pytest

from handrail.linting.automations import list_automation_findings
from handrail.plant.loader import parse_plant

RUN = {"run": {"action": "set_speed", "value": 10}}
GOAL = {"goal": "Find the cause."}


def list_findings(alarms, *, has_alarm_point=True):
    kind = {
        "points": {
            "speed": {"type": "integer"},
            "trip": {"type": "boolean", "alarm": ["true"] * has_alarm_point},
        },
        "actions": {"set_speed": {"sets": "speed", "min": 0, "max": 100}},
        "alarms": alarms,
    }
    devices = {name: {"kind": "fan", "topic": name} for name in ("fan-1", "fan-2")}
    return list_automation_findings(parse_plant(json.dumps({"kinds": {"fan": kind}, "devices": devices})))


@pytest.mark.parametrize(
    ("name", "rule", "level", "expected_text"),
    [
        ("odd", RUN | {"when": "speed > 50 and speed < 40"}, "fault", "is false for all readings"),
        ("fault", GOAL, "fault", "needs a `detect` block"),
        (
            "stale",
            GOAL | {"may": {"action": "set_speed", "min": 120}},
            "fault",
            "no value within the safe range",
        ),
        ("stale", GOAL | {"may": {"action": "set_speed"}}, "warning", "needs approval despite `may`"),
        ("offline", RUN, "warning", "because its device is offline"),
        ("device_alarm", RUN, "warning", "because its device reports an alarm"),
    ],
)
def test_automation_that_cannot_run_is_reported_once_for_its_kind(name, rule, level, expected_text):
    (finding,) = list_findings({name: rule})
    assert (finding.path[:4], finding.level) == (("kinds", "fan", "alarms", name), level)
    assert expected_text in finding.text


def test_device_alarm_automation_without_an_alarm_point_is_a_fault():
    (finding,) = list_findings({"device_alarm": GOAL}, has_alarm_point=False)
    assert (finding.level, "no point has `alarm` values" in finding.text) == ("fault", True)


def test_runnable_automations_have_no_findings():
    assert list_findings({"fast": RUN | {"when": "speed > 50"}, "device_alarm": GOAL}) == []


def test_demo_plant_has_no_findings_although_one_kind_cannot_raise_its_plant_wide_goal():
    plant = parse_plant((files("handrail.simulator") / "demo.yaml").read_bytes())
    assert (plant.kinds["tank"].detect, bool(plant.alarms["fault"].goal)) == (None, True)
    assert list_automation_findings(plant) == []
