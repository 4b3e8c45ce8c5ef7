import pytest

from handrail.plant.alarm_rule_index import AlarmRuleIndex
from handrail.plant.loader import ConfigFileError, parse_plant

PLANT = """
kinds:
  room:
    points: {temp: {type: number}, door: {type: boolean}, setpoint: {type: number}}
    actions: {set: {sets: setpoint, min: 0, max: 8}}
    alarms: %s
devices:
  room-1: {kind: room, topic: r/1, alarms: %s}
  room-2: {kind: room, topic: r/2, safety_critical: true}
%s
"""


def build_plant(kind_alarms="{}", device_alarms="{}", top_level=""):
    return parse_plant(PLANT % (kind_alarms, device_alarms, top_level))


def test_device_rule_overrides_only_the_keys_it_sets():
    rules = AlarmRuleIndex(
        build_plant(
            "{warm: {point: temp, above: 10, delay: 5m}, stale: Off}",
            "{warm: {above: 6}, stale: on}",
            "alarms: {offline: {priority: High}}",
        )
    )
    device_rule, kind_rule = (rules.get_enabled_rule(device, "warm") for device in ("room-1", "room-2"))
    assert (device_rule.above, device_rule.delay, kind_rule.above) == (6, 300, 10)
    assert (bool(rules.get_enabled_rule("room-1", "stale")), rules.get_enabled_rule("room-2", "stale")) == (
        True,
        None,
    )
    assert (
        rules.get_enabled_rule("room-2", "offline").priority,
        rules.get_enabled_rule("room-2", "offline").needs_approval,
    ) == (
        "high",
        False,
    )


@pytest.mark.parametrize(
    ("rule", "expected_error"),
    [
        ("{point: temp}", "say what raises it"),
        ("{point: tmep, above: 1}", "no point 'tmep'"),
        ("{point: door, above: 1}", "no number"),
        ("{point: temp, rises: 1}", "go with `per`"),
        ("{point: temp, above: 1, below: 5}", "never clear"),
        ("{when: door, above: 1}", "either `when`"),
        ("{when: dor}", "no point 'dor'"),
        ("{when: temp + 1}", "true or false"),
        ("{when: temp}", "true or false"),
        ("{when: door, run: {action: set, value: 9}}", "outside the safe range"),
        ("{when: door, run: {action: set, value: warm}}", "cannot be set"),
        ("{when: door, run: {action: open, value: 1}}", "no action 'open'"),
        ("{when: door, run: {device: room-2, action: set, value: 1}}", "safety-critical"),
        ("{when: door, may: {action: set}}", "there is none"),
        ("maybe", "boolean"),
    ],
)
def test_invalid_alarm_rule_is_rejected_with_line_number(rule, expected_error):
    with pytest.raises(ConfigFileError, match=rf"plant.yaml:6: kinds.room.alarms.mine.*{expected_error}"):
        build_plant(f"{{mine: {rule}}}")


@pytest.mark.parametrize(
    ("top_level", "expected_error"),
    [
        ("alarms: {ofline: off}", "here go only offline"),
        ("schedules: {s: {cron: '0 7 * *', goal: x}}", "not a cron line"),
        ("schedules: {s: {cron: '0 25 * * *', goal: x}}", "bad hour"),
        ("schedules: {s: {cron: '0 7 31 2 *', goal: x}}", "bad day-of-month"),
        ("schedules: {s: {cron: '0 7 * * *'}}", "needs `run` or `goal`"),
        ("schedules: {s: {cron: '0 7 * * *', run: {action: set, value: 1}}}", "name the device"),
    ],
)
def test_invalid_schedule_or_plant_alarm_is_rejected_with_line_number(top_level, expected_error):
    with pytest.raises(ConfigFileError, match=rf"plant.yaml:10: .*{expected_error}"):
        build_plant(top_level=top_level)
