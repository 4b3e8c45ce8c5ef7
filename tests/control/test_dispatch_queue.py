"""Commands between authorization and dispatch."""

import pytest

from handrail.domain.principals import Principal
from handrail.plant.timing import ChangeTiming
from handrail.policy.context import EvaluationContext, GateRequest
from tests.support.control_harness import APPROVER, PLANT, ControlHarness, summarize_verdict


def submit_ordered_values(control_harness: ControlHarness, *values):
    request_text = ", then ".join(f"set the fan of ahu-1 to {value}" for value in values)
    return control_harness.send_direct_order(
        request_text, *(control_harness.build_step("ahu-1", value) for value in values), ordered=True
    )


def test_commands_for_one_device_are_sent_sequentially(control_harness: ControlHarness):
    first, _ = control_harness.submit_steps(
        control_harness.build_step("boiler-1", 70),
        control_harness.build_step("boiler-1", "local", "set_mode"),
    )
    control_harness.decide_command(first)
    assert control_harness.sent == [("boiler-1", 70)]
    control_harness.ack_command(first)
    assert control_harness.sent == [("boiler-1", 70), ("boiler-1", "local")]


def test_accepted_command_stays_in_flight(control_harness: ControlHarness):
    control_harness.ack_command(control_harness.propose_command("ahu-1", 55), "accepted")
    assert control_harness.propose_command("ahu-1", 52).outcome == "queued"


def test_pause_blocks_approved_queued_command(control_harness: ControlHarness):
    in_flight = control_harness.propose_command("ahu-1", 55)
    approved = control_harness.decide_command(control_harness.propose_command("ahu-1", 80))
    control_harness.set_paused("ahu-1")
    control_harness.ack_command(in_flight, "device_busy")
    assert (control_harness.reload_command(approved).outcome, control_harness.sent) == (
        "blocked",
        [("ahu-1", 55)],
    )


def test_approved_command_is_blocked_when_action_sets_another_point(control_harness: ControlHarness):
    control_harness.report_state("ahu-1", supply_temp_c=75)
    command = control_harness.propose_command("ahu-1", 80)
    control_harness.restart_control(PLANT.replace("sets: fan_speed_pct", "sets: supply_temp_c"))
    assert (summarize_verdict(control_harness.decide_command(command)), control_harness.sent) == (
        ("needs_approval", "plant_changed"),
        [],
    )


def test_report_without_ack_does_not_start_next_step(control_harness: ControlHarness):
    control_harness.submit_steps(
        control_harness.build_step("ahu-1", 55), control_harness.build_step("ahu-2", 55), ordered=True
    )
    control_harness.report_state("ahu-1", fan_speed_pct=55)
    control_harness.advance_time(1)
    assert control_harness.sent == [("ahu-1", 55)]


def test_ordered_steps_may_set_same_point_repeatedly(control_harness: ControlHarness):
    for command in submit_ordered_values(control_harness, 52, 54, 56):
        control_harness.ack_command(command)
    assert [value for _, value in control_harness.sent] == [52, 54, 56]


def test_ordered_step_is_superseded_by_external_change(control_harness: ControlHarness):
    first, second = submit_ordered_values(control_harness, 52, 54)
    control_harness.ack_command(first, report=False)
    control_harness.report_state("ahu-1", fan_speed_pct=58)
    control_harness.advance_time(5)
    assert (
        control_harness.reload_command(second).outcome,
        control_harness.sent,
        control_harness.control.last_error,
    ) == (
        "superseded",
        [("ahu-1", 52)],
        "",
    )


@pytest.mark.parametrize(("seconds", "late"), [(5, False), (6, True)])
def test_duplicate_ack_is_recorded_once_with_late_flag(control_harness: ControlHarness, seconds, late):
    command = control_harness.propose_command("ahu-1", 55)
    control_harness.now += seconds
    for result in ("accepted", "accepted"):
        control_harness.ack_command(command, result)
    assert [
        entry.to_json()["late"] for entry in control_harness.ledger.iterate_entries() if entry.kind == "ack"
    ] == [late]


def test_invalid_acks_and_refusals_are_ignored(control_harness: ControlHarness):
    command = control_harness.apply_command("ahu-1", 55)
    for send_invalid_response in (
        lambda: control_harness.ack_command(command, "device_busy"),
        lambda: control_harness.ack_command(control_harness.propose_command("ahu-2", 55, dry_run=True)),
        lambda: control_harness.publisher.failures[command.id]("Not authorized"),
    ):
        send_invalid_response()
        assert (control_harness.control.last_error, control_harness.reload_command(command).outcome) == (
            "",
            "applied",
        )


def test_command_does_not_supersede_command_for_other_point(control_harness: ControlHarness):
    waiting = control_harness.propose_command("boiler-1", 70)
    control_harness.propose_command("boiler-1", "remote", "set_mode")
    assert control_harness.reload_command(waiting).outcome == "pending"


def test_automatic_command_supersedes_pending_command_immediately(control_harness: ControlHarness):
    waiting = control_harness.propose_command("ahu-1", 80)
    control_harness.propose_command("ahu-1", 55)
    assert control_harness.reload_command(waiting).outcome == "superseded"


def test_queued_command_can_be_cancelled_but_not_approved(control_harness: ControlHarness):
    in_flight, queued = (
        control_harness.propose_command("ahu-1", 55),
        control_harness.propose_command("ahu-1", 52),
    )
    assert (control_harness.decide_command(queued).decided_by, control_harness.control.last_error) == (
        None,
        "",
    )
    assert control_harness.decide_command(queued, "cancel").outcome == "cancelled"
    control_harness.ack_command(in_flight, "device_busy")
    assert control_harness.sent == [("ahu-1", 55)]


def test_decision_on_ended_step_does_not_affect_other_steps(control_harness: ControlHarness):
    ended, other = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 80), control_harness.build_step("ahu-2", 80)
    )
    control_harness.report_state("ahu-1", fan_speed_pct=30)
    control_harness.decide_command(ended)
    assert (control_harness.reload_command(other).outcome, control_harness.sent) == ("pending", [])


def test_requester_without_approver_role_cannot_self_approve(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 80)
    assert control_harness.decide_command(command, by=command.requester).outcome == "pending"
    (entry,) = [
        entry.to_json() for entry in control_harness.ledger.iterate_entries() if entry.kind == "decision"
    ]
    assert (entry["operator"], "may not decide" in entry["refused"]) == ("asker", True)


def test_queued_command_does_not_affect_other_device(control_harness: ControlHarness):
    control_harness.propose_command("ahu-1", 55)
    control_harness.propose_command("ahu-1", 60)
    assert summarize_verdict(control_harness.propose_command("ahu-2", 40)) == ("auto",)


def test_cancellation_keeps_scheduled_commands_of_other_requests(control_harness: ControlHarness):
    later = control_harness.propose_command("ahu-2", 55, timing=ChangeTiming(at=control_harness.now + 60))
    control_harness.decide_command(control_harness.propose_command("ahu-1", 80), "cancel")
    assert control_harness.reload_command(later).outcome == "scheduled"


def test_approver_may_self_approve_without_second_person_rule(control_harness: ControlHarness):
    assert (
        control_harness.decide_command(control_harness.propose_command("ahu-1", 80, by=APPROVER)).outcome
        == "unconfirmed"
    )


def test_decision_on_unknown_command_causes_no_error(control_harness: ControlHarness):
    control_harness.decide_command(control_harness.propose_command("ahu-1", 80, dry_run=True))
    assert control_harness.control.last_error == ""


def test_waiting_points_track_pending_commands(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 80)
    assert control_harness.control.unit_of_work.command_index.get_waiting_points("ahu-1") == {"fan_speed_pct"}
    control_harness.decide_command(command, "reject")
    assert not control_harness.control.unit_of_work.command_index.get_waiting_points("ahu-1")


def test_transition_from_applied_to_queued_raises(control_harness: ControlHarness):
    command, unit_of_work = control_harness.apply_command("ahu-1", 55), control_harness.control.unit_of_work
    with pytest.raises(AssertionError, match="cannot go from applied"):
        unit_of_work.run_transaction(lambda: unit_of_work.transition_command(command, "queued"))


def test_any_operator_may_pause_plant_but_not_unknown_device(control_harness: ControlHarness):
    local = Principal("local", "operator", ("Hall",))
    assert control_harness.get_rpc_result(control_harness.set_paused("ahu-9", by=APPROVER)).refusal
    control_harness.set_paused(None, by=local)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("rejected", "paused")


def test_newer_request_supersedes_queued_scheduled_command(control_harness: ControlHarness):
    later = control_harness.propose_command("ahu-1", 55, timing=ChangeTiming(at=control_harness.now + 10))
    control_harness.now += 31
    control_harness.propose_command("ahu-1", 52)
    assert control_harness.reload_command(later).outcome == "queued"
    control_harness.propose_command("ahu-1", 51)
    assert control_harness.reload_command(later).outcome == "superseded"


def test_max_scheduled_counts_reverts(control_harness: ControlHarness, monkeypatch):
    monkeypatch.setattr("handrail.policy.rules.scheduling.MAX_SCHEDULED", 1)
    both = ChangeTiming(at=control_harness.now + 60, duration_s=60)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55, timing=both)) == (
        "rejected",
        "max_scheduled",
    )


def test_ordered_temporary_change_rejects_duplicate_point(control_harness: ControlHarness):
    steps = [control_harness.build_step("ahu-1", 52), control_harness.build_step("ahu-1", 54)]
    gate_request = GateRequest(
        requester=APPROVER, steps=steps, ordered=True, timing=ChangeTiming(duration_s=60)
    )
    _, second = control_harness.gate.evaluate_request(
        gate_request, EvaluationContext(now=control_harness.now, read=control_harness.get_reading)
    ).steps
    assert [finding.rule for finding in second.deciding_findings] == ["repeated"]
