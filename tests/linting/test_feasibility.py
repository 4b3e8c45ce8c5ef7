"""The `run` lines that the gate would always refuse are found from the plant file alone."""

import json

import pytest

from handrail.linting.feasibility import find_infeasible_automations
from handrail.plant.loader import parse_plant

SET_SPEED = {"device": "fan-1", "action": "set_speed", "value": 40}
SET_DAMPER = SET_SPEED | {"action": "set_damper"}
HOT = {"point": "temp", "above": 30, "run": {"action": "set_speed", "value": 40}}


def find_infeasible_lines(
    *, action=(), run=(), cron="0 12 * * *", ordered=False, alarm=None, device=(), policy=()
):
    points = {name: {"type": "number"} for name in ("speed", "damper", "temp", "limit")}
    points["mode"] = {"type": "enum", "values": ["remote", "local"]}
    actions = {f"set_{name}": {"sets": name, "min": 0, "max": 100} for name in ("speed", "damper")}
    actions["set_speed"].update(action)
    plant = {
        "policy": dict(policy),
        "kinds": {"fan": {"points": points, "actions": actions, "alarms": {"hot": alarm} if alarm else {}}},
        "devices": {
            "fan-1": {"kind": "fan", "topic": "p/1"},
            "fan-2": {"kind": "fan", "topic": "p/2", **dict(device)},
        },
        "schedules": {"nightly": {"cron": cron, "run": run, "ordered": ordered}} if run else {},
    }
    return [
        (infeasible.path, infeasible.text.en)
        for infeasible in find_infeasible_automations(parse_plant(json.dumps(plant)))
    ]


@pytest.mark.parametrize(
    ("options", "index", "cause"),
    [
        ({"action": {"step": 25}}, 0, "It moves in steps of 25"),
        ({"action": {"rate": {"commands": 0, "per": "1m"}}}, 0, "allows fewer commands"),
        ({"action": {"require": "value < 30"}}, 0, "An interlock forbids that value"),
        ({"action": {"require": "value < 30 and mode == 'remote'"}}, 0, "never allows that value"),
        ({"action": {"second_person": True}, "policy": {"max_pending": 0}}, 0, "`max_pending` is 0"),
        ({"run": [SET_SPEED, SET_SPEED | {"value": 50}]}, 1, "sets the same point"),
        ({"run": [SET_DAMPER, SET_SPEED], "action": {"rest": "1m"}}, 1, "forbids a second command"),
        ({"run": [SET_DAMPER, SET_SPEED], "action": {"require": "damper > 50"}, "ordered": True}, 1, "step"),
        ({"cron": "0,5 * * * *", "action": {"rest": "10m"}}, 0, "(rest: 10 min)"),
        ({"cron": "* * * * *", "action": {"rate": {"commands": 9, "per": "10m"}}}, 0, "(rate: 9 / 10 min)"),
    ],
)
def test_infeasible_schedule_line_is_located_and_explained(options, index, cause):
    ((path, text),) = find_infeasible_lines(**{"run": [SET_SPEED], **options})
    assert path == ("schedules", "nightly", "run", index)
    assert cause in text


@pytest.mark.parametrize(
    "options",
    [
        {"policy": {"max_pending": 0, "auto_rate": {"commands": 0, "per": "1m"}}},
        {"action": {"second_person": True}},
        {"action": {"require": "value < temp and temp < limit and limit < 41 and mode == 'remote'"}},
        {"action": {"require": "temp * 7 > 1000"}},
        {"action": {"require": "temp < -5"}},
        {"run": [SET_SPEED, SET_SPEED | {"value": 50}], "ordered": True},
        {"cron": "*/10 * * * *", "action": {"rest": "10m"}},
        {"cron": "* * * * *"},
    ],
)
def test_feasible_schedule_is_not_reported(options):
    assert find_infeasible_lines(**{"run": [SET_SPEED], **options}) == []


@pytest.mark.parametrize(
    ("alarm", "interlock", "is_reported"),
    [
        (HOT, "temp < 25", True),
        (HOT, "temp < 31", False),
        (HOT | {"below": 5}, "temp < 25", False),
        (HOT | {"rises": 2, "per": "5m"}, "temp < 25", False),
        (HOT | {"enabled": False}, "temp < 25", False),
        ({"when": "mode == 'local'", "run": HOT["run"]}, "mode == 'remote'", True),
    ],
)
def test_interlock_that_contradicts_its_alarm_is_reported_once(alarm, interlock, is_reported):
    faults = find_infeasible_lines(alarm=alarm, action={"require": interlock})
    assert [path for path, _ in faults] == [("kinds", "fan", "alarms", "hot", "run", 0)] * is_reported


@pytest.mark.parametrize("device", [{"safety_critical": True}, {"require": {"set_speed": "temp < 25"}}])
def test_alarm_of_a_kind_is_checked_on_each_device_that_differs(device):
    ((_, text),) = find_infeasible_lines(alarm=HOT, device=device)
    assert text.startswith("The alarm hot on fan-2 can never send fan-2 set_speed:")
