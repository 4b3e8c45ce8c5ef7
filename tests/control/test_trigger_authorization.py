"""Safety rule 10 for requests signed by watch."""

import msgspec
import pytest

from handrail.domain.alarms import AlarmRestriction
from handrail.domain.commands import Command
from handrail.domain.principals import Trigger
from handrail.messaging.messages import AgentProposal, DirectProposal
from handrail.plant.timing import ChangeTiming
from tests.support.control_harness import APPROVER, NOON, PLANT, ControlHarness, summarize_verdict

ALARMS = """
    alarms:
      hot: {point: supply_temp_c, above: 30, run: {action: set_fan_speed, value: 80}}
      cold: {point: supply_temp_c, below: 5, run: {action: set_fan_speed, value: 30}}
      warm: {point: supply_temp_c, above: 25, goal: Cool it., may: {action: set_fan_speed, min: 50, max: 70}}
  boiler:
"""
SCHEDULES = """
schedules:
  setback: {cron: "0 12 * * *", run: {device: boiler-1, action: set_flow_setpoint, value: 50}}
  words: {cron: "0 12 * * *", goal: Set ahu-1 to 55}
  granted: {cron: "0 12 * * *", goal: Set ahu-1 to 55, may: {device: ahu-1, action: set_fan_speed}}
  by_hand: {cron: "0 12 * * *", run: {device: boiler-1, action: set_mode, value: remote}}
"""
HOT, COLD, WARM = (Trigger("alarm", name, "ahu-1") for name in ("hot", "cold", "warm"))


@pytest.fixture
def control_harness():
    return ControlHarness(PLANT.replace("\n  boiler:\n", ALARMS) + SCHEDULES)


def build_schedule_principal(name, due=NOON):
    return Trigger("schedule", name, due_at=due).principal


def submit_fixed_command(control_harness: ControlHarness, requester, *step, signer="watch") -> Command | None:
    call = DirectProposal(
        correlation_id=control_harness.generate_id(),
        requester=requester,
        steps=(control_harness.build_step(*step),),
    )
    control_harness.control.handle_direct_proposal(call, signer)
    return next(iter(control_harness.ledger.list_request_commands(call.correlation_id)), None)


def submit_model_proposal(
    control_harness: ControlHarness, requester, device, value, *, text="Cool it.", **options
) -> Command | None:
    request = msgspec.structs.replace(control_harness.build_request(text), requester=requester)
    proposal = AgentProposal(
        correlation_id=request.id, request="", steps=(control_harness.build_step(device, value),), **options
    )
    control_harness.control.handle_proposal(proposal, request, "watch")
    return next(iter(control_harness.ledger.list_request_commands(request.id)), None)


@pytest.mark.parametrize(
    "requester", [APPROVER, Trigger("alarm", "invented", "ahu-1").principal, build_schedule_principal("nope")]
)
def test_watch_request_is_refused_for_operator_or_unknown_trigger(control_harness: ControlHarness, requester):
    assert submit_fixed_command(control_harness, requester, "ahu-1", 55) is None
    assert submit_model_proposal(control_harness, requester, "ahu-1", 55, text="Set ahu-1 to 55") is None
    assert control_harness.sent == []


def test_alarm_request_requires_watch_signature(control_harness: ControlHarness):
    assert submit_fixed_command(control_harness, HOT.principal, "ahu-1", 80, signer="console") is None


def test_fixed_command_ignores_step_size_and_own_alarm(control_harness: ControlHarness):
    control_harness.control.handle_alarm_restrictions([AlarmRestriction("ahu-1", "hot")])
    command = submit_fixed_command(
        control_harness, msgspec.structs.replace(APPROVER, trigger=HOT), "ahu-1", 80
    )
    assert (control_harness.sent, command.requester.name) == ([("ahu-1", 80)], "alarm hot on ahu-1")


@pytest.mark.parametrize("step", [("ahu-1", 55), ("ahu-2", 80)])
def test_command_not_in_run_list_is_rejected(control_harness: ControlHarness, step):
    assert summarize_verdict(submit_fixed_command(control_harness, HOT.principal, *step))[:2] == (
        "rejected",
        "grant",
    )


def test_fixed_command_needs_approval_with_another_active_alarm(control_harness: ControlHarness):
    control_harness.control.handle_alarm_restrictions(
        [AlarmRestriction("ahu-1", "hot"), AlarmRestriction("ahu-1", "foreign_command")]
    )
    claim = msgspec.structs.replace(HOT, is_only_alarm=True)
    assert summarize_verdict(submit_fixed_command(control_harness, claim.principal, "ahu-1", 80)) == (
        "needs_approval",
        "in_alarm",
    )


def test_fixed_command_is_subject_to_interlocks_and_second_person(control_harness: ControlHarness):
    assert (
        submit_fixed_command(
            control_harness, build_schedule_principal("by_hand"), "boiler-1", "remote", "set_mode"
        ).outcome
        == "pending"
    )
    control_harness.report_state("boiler-1", mode="local")
    assert summarize_verdict(
        submit_fixed_command(control_harness, build_schedule_principal("setback"), "boiler-1", 50)
    ) == ("rejected", "interlock")


@pytest.mark.parametrize(
    ("device", "value", "tainted", "expected"),
    [
        ("ahu-1", 58, False, ("auto",)),
        ("ahu-1", 45, False, ("needs_approval", "grant")),
        ("ahu-1", 70, False, ("needs_approval", "max_step")),
        ("ahu-1", 58, True, ("needs_approval", "untrusted_text")),
        ("ahu-2", 58, False, ("rejected", "grant")),
        ("ahu-1", 95, False, ("rejected", "range")),
    ],
)
def test_model_proposal_is_automatic_only_within_grant_and_limits(
    control_harness: ControlHarness, device, value, tainted, expected
):
    claim = msgspec.structs.replace(WARM, has_fixed_steps=True)
    assert (
        summarize_verdict(
            submit_model_proposal(control_harness, claim.principal, device, value, tainted=tainted)
        )
        == expected
    )


def test_alarm_command_within_cooldown_needs_approval(control_harness: ControlHarness):
    control_harness.ack_command(submit_fixed_command(control_harness, HOT.principal, "ahu-1", 80))
    control_harness.advance_time(1800)
    control_harness.restart_control()
    assert summarize_verdict(submit_fixed_command(control_harness, COLD.principal, "ahu-1", 30)) == (
        "needs_approval",
        "loop",
    )
    control_harness.advance_time(1801)
    assert summarize_verdict(submit_fixed_command(control_harness, COLD.principal, "ahu-1", 30)) == ("auto",)


def test_alarm_proposal_does_not_supersede_operator_command(control_harness: ControlHarness):
    human_command = control_harness.propose_command("ahu-1", 20)
    submit_model_proposal(control_harness, WARM.principal, "ahu-1", 85)
    assert control_harness.reload_command(human_command).outcome == "pending"


def test_schedule_runs_once_across_restart(control_harness: ControlHarness):
    control_harness.ack_command(
        submit_fixed_command(control_harness, build_schedule_principal("setback"), "boiler-1", 50)
    )
    control_harness.restart_control()
    assert submit_fixed_command(control_harness, build_schedule_principal("setback"), "boiler-1", 50) is None
    assert control_harness.sent == [("boiler-1", 50)]


@pytest.mark.parametrize(("wait", "due"), [(300, NOON), (0, NOON + 86400), (0, NOON - 1), (0, None)])
def test_schedule_run_is_refused_when_late_early_or_off_cron(control_harness: ControlHarness, wait, due):
    control_harness.advance_time(wait)
    assert (
        submit_fixed_command(control_harness, build_schedule_principal("setback", due), "boiler-1", 50)
        is None
    )


def test_goal_without_grant_needs_approval(control_harness: ControlHarness):
    assert summarize_verdict(
        submit_model_proposal(control_harness, build_schedule_principal("words"), "ahu-1", 55)
    ) == ("needs_approval", "grant")
    assert summarize_verdict(
        submit_model_proposal(control_harness, build_schedule_principal("granted"), "ahu-1", 55)
    ) == ("auto",)


def test_goal_is_recorded_with_plant_file_text_and_limited_only_by_grant(control_harness: ControlHarness):
    command = submit_model_proposal(
        control_harness, build_schedule_principal("granted"), "ahu-1", 45, text="Set ahu-1 to 45"
    )
    assert (summarize_verdict(command), command.request_text) == (("auto",), "Set ahu-1 to 55")


def test_timed_proposal_for_a_goal_is_refused_rather_than_sent_now(control_harness: ControlHarness):
    assert (
        submit_model_proposal(
            control_harness, WARM.principal, "ahu-1", 55, timing=ChangeTiming(duration_s=600)
        )
        is None
    )


def test_dry_run_for_goal_applies_grant_without_consuming_schedule_run(control_harness: ControlHarness):
    request = control_harness.build_request("Set ahu-1 to 55", build_schedule_principal("granted"))
    call = AgentProposal(
        correlation_id="dry", request="", steps=(control_harness.build_step("ahu-2", 55),), dry_run=True
    )
    control_harness.control.handle_proposal(call, request, "watch")
    assert summarize_verdict(*control_harness.get_rpc_result(call).preview) == ("needs_approval", "grant")
    assert summarize_verdict(
        submit_model_proposal(control_harness, build_schedule_principal("granted"), "ahu-1", 55)
    ) == ("auto",)


def test_alarm_restriction_expires_while_watch_is_down(control_harness: ControlHarness):
    control_harness.control.handle_alarm_restrictions(
        [AlarmRestriction("ahu-1", "foreign_command", NOON + 600)]
    )
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55, dry_run=True)) == (
        "needs_approval",
        "in_alarm",
    )
    control_harness.advance_time(600)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("auto",)


def test_newer_alarm_proposal_supersedes_older_one(control_harness: ControlHarness):
    older = submit_model_proposal(control_harness, WARM.principal, "ahu-1", 85)
    submit_model_proposal(control_harness, WARM.principal, "ahu-1", 88)
    assert (older.outcome, control_harness.reload_command(older).outcome) == ("pending", "superseded")


def test_model_timeout_extends_deadline_only_for_goal_schedules(control_harness: ControlHarness):
    control_harness.advance_time(91)
    assert submit_fixed_command(control_harness, build_schedule_principal("setback"), "boiler-1", 50) is None
    assert summarize_verdict(
        submit_model_proposal(control_harness, build_schedule_principal("granted"), "ahu-1", 55)
    ) == ("auto",)


def test_request_type_must_match_run_or_goal(control_harness: ControlHarness):
    assert submit_model_proposal(control_harness, HOT.principal, "ahu-1", 80) is None
    assert submit_fixed_command(control_harness, WARM.principal, "ahu-1", 55) is None
    assert control_harness.control.last_error == ""


def test_alarm_command_is_not_treated_as_undo(control_harness: ControlHarness):
    for value in (51, 52, 80, 75):
        control_harness.apply_command("ahu-1", value)
    assert summarize_verdict(submit_fixed_command(control_harness, HOT.principal, "ahu-1", 80)) == (
        "rejected",
        "rate",
    )


@pytest.mark.parametrize("restart", [False, True])
def test_alarm_cooldown_persists_after_other_commands(restart):
    control_harness = ControlHarness(
        PLANT.replace("\n  boiler:\n", ALARMS.replace("above: 30,", "above: 30, rest: 5d,"))
    )
    control_harness.ack_command(submit_fixed_command(control_harness, HOT.principal, "ahu-1", 80))
    for value in (75, 70):
        control_harness.advance_time(2 * 86400)
        control_harness.apply_command("ahu-1", value)
    if restart:
        control_harness.restart_control()
    assert summarize_verdict(submit_fixed_command(control_harness, HOT.principal, "ahu-1", 80)) == (
        "needs_approval",
        "loop",
    )


def test_pruning_with_clock_ahead_does_not_rerun_schedule(control_harness: ControlHarness):
    control_harness.ack_command(
        submit_fixed_command(control_harness, build_schedule_principal("setback"), "boiler-1", 50)
    )
    control_harness.now += 86400 + 60
    control_harness.control.prune_handled_calls()
    control_harness.now -= 86400
    assert submit_fixed_command(control_harness, build_schedule_principal("setback"), "boiler-1", 50) is None
