"""Safety rule 10: the grants of alarms and schedules, and alarm restrictions."""

import pytest
from msgspec.structs import replace

from handrail.domain.alarms import Alarm, AlarmRestriction, AlarmState
from handrail.domain.commands import Command, Decision
from handrail.domain.principals import Principal, Trigger
from handrail.domain.requests import ProposedToolCall
from handrail.i18n.text import LocalizedText
from handrail.plant.readings import Quality, Reading
from handrail.policy.context import EvaluationContext, GateRequest
from handrail.policy.rules.grants import build_fixed_steps, get_automation
from tests.support.control_harness import build_gate

GATE = build_gate("""
kinds:
  ahu:
    points:
      speed: {type: integer}
      damper: {type: integer}
      mode: {type: enum, values: [eco, normal, boost]}
      temp: {type: number}
    actions:
      set_speed: {sets: speed, min: 0, max: 100, auto: {max_step: 20}}
      set_damper: {sets: damper, min: 0, max: 100, auto: {max_step: 20}}
      set_mode: {sets: mode, auto: true}
    alarms:
      warm:
        point: temp
        above: 25
        goal: Cool it.
        may: [{action: set_speed, min: 45, max: 55}, {action: set_mode, values: [boost]}]
      hot:
        point: temp
        above: 30
        run: [{action: set_speed, value: 80}, {device: ahu-2, action: set_speed, value: 60}]
devices:
  ahu-1: {kind: ahu, topic: p/ahu-1}
  ahu-2: {kind: ahu, topic: p/ahu-2}
schedules:
  setback: {cron: "0 12 * * *", run: {device: ahu-1, action: set_speed, value: 40}}
""")
WARM, HOT = Trigger("alarm", "warm", "ahu-1"), Trigger("alarm", "hot", "ahu-1", has_fixed_steps=True)
SETBACK = Trigger("schedule", "setback", has_fixed_steps=True)
DEFAULT_CONTEXT = EvaluationContext(
    now=10_000, read=lambda _, point: Reading("eco" if point == "mode" else 50, 1, Quality.GOOD)
)
AUTO, NOT_GRANTED, REJECTED = ("auto",), ("needs_approval", "grant"), ("rejected", "grant")


def evaluate_trigger_step(trigger, device, action, value, **context_fields):
    gate_request = GateRequest(
        requester=trigger.principal,
        steps=[ProposedToolCall.from_action(GATE.plant, device, action, value, "A reason.")],
    )
    (step_verdict,) = GATE.evaluate_request(gate_request, replace(DEFAULT_CONTEXT, **context_fields)).steps
    return (step_verdict.decision, *(finding.rule for finding in step_verdict.deciding_findings))


@pytest.mark.parametrize(
    ("action", "value", "expected"),
    [
        ("set_speed", 44, NOT_GRANTED),
        ("set_speed", 45, AUTO),
        ("set_speed", 55, AUTO),
        ("set_speed", 56, NOT_GRANTED),
        ("set_damper", 52, NOT_GRANTED),
        ("set_mode", "boost", AUTO),
        ("set_mode", "normal", NOT_GRANTED),
    ],
)
def test_grant_covers_only_its_action_range_and_values(action, value, expected):
    assert evaluate_trigger_step(WARM, "ahu-1", action, value) == expected


@pytest.mark.parametrize("step", [("ahu-2", "set_speed", 80), ("ahu-1", "set_damper", 80)])
def test_fixed_value_is_rejected_for_other_device_or_action(step):
    assert evaluate_trigger_step(HOT, *step) == REJECTED


@pytest.mark.parametrize(
    "trigger",
    [Trigger("alarm", "invented", "ahu-1"), Trigger("schedule", "setback", "ahu-1", has_fixed_steps=True)],
)
def test_unknown_trigger_is_rejected(trigger):
    assert evaluate_trigger_step(trigger, "ahu-1", "set_speed", 40) == REJECTED


def test_fixed_step_device_defaults_to_alarm_device():
    steps = build_fixed_steps(GATE.plant, get_automation(GATE.plant, GATE.alarm_rule_index, HOT), HOT)
    assert [(step.device, step.value) for step in steps] == [("ahu-1", 80), ("ahu-2", 60)]


def test_alarm_command_needs_approval_on_other_device_in_alarm():
    only_alarm, both = replace(HOT, is_only_alarm=True), ("ahu-1", "ahu-2")
    assert evaluate_trigger_step(only_alarm, "ahu-1", "set_speed", 80, devices_in_alarm=both) == AUTO
    assert evaluate_trigger_step(only_alarm, "ahu-2", "set_speed", 60, devices_in_alarm=both) == (
        "needs_approval",
        "in_alarm",
    )


@pytest.mark.parametrize(
    ("requester", "point", "expected"),
    [
        (WARM.principal, "speed", ("needs_approval", "loop")),
        (WARM.principal, "damper", AUTO),
        (SETBACK.principal, "speed", AUTO),
        (Principal("ana"), "speed", AUTO),
    ],
)
def test_queued_alarm_command_for_same_point_triggers_loop_rule(requester, point, expected):
    queued = Command(
        id="1", device="ahu-1", action=f"set_{point}", point=point, value=55, decision=Decision.AUTO,
        reason="", outcome="queued", requester=requester, created_at=DEFAULT_CONTEXT.now,
    )  # fmt: skip
    assert (
        evaluate_trigger_step(HOT, "ahu-1", "set_speed", 80, get_recent_commands=lambda _: [queued])
        == expected
    )


@pytest.mark.parametrize(
    ("overrides", "expected"),
    [
        ({}, AlarmRestriction("ahu-1", "hot", 600)),
        ({"state": AlarmState.ACKNOWLEDGED}, AlarmRestriction("ahu-1", "hot", 600)),
        ({"state": AlarmState.SHELVED}, AlarmRestriction("ahu-1", "hot", 600)),
        ({"is_condition_active": False}, None),
        ({"needs_approval": False}, None),
        ({"device": None}, None),
    ],
)
def test_alarm_restricts_device_while_condition_is_active(overrides, expected):
    alarm = Alarm(
        id="a",
        name="hot",
        device="ahu-1",
        state=AlarmState.ACTIVE,
        priority="high",
        text=LocalizedText.from_string("Hot."),
        needs_approval=True, raised_at=0, changed_at=0, clears_at=600,
    )  # fmt: skip
    assert AlarmRestriction.from_alarm(replace(alarm, **overrides)) == expected
