"""A revert is either sent, or listed as overdue until the point is restored."""

import pytest

from handrail.control.replay import replay_proposals
from handrail.control.rollback import invalidate_pending_commands
from handrail.domain.alarms import AlarmRestriction
from handrail.domain.commands import Command
from handrail.domain.principals import Principal
from handrail.messaging.messages import ApprovalDecision
from handrail.plant.loader import parse_plant
from handrail.plant.timing import ChangeTiming
from handrail.store.reverts import list_overdue_reverts
from tests.support.control_harness import APPROVER, NOON, PLANT, REQUESTER, ControlHarness, summarize_verdict

DURATION_S = 600
TEMPORARY = ChangeTiming(duration_s=DURATION_S)


def start_change(control_harness: ControlHarness, device="ahu-1", value=55, timing=TEMPORARY) -> Command:
    """Returns the revert of a temporary change that has been applied."""
    change, revert = control_harness.submit_steps(control_harness.build_step(device, value), timing=timing)
    assert (
        control_harness.ack_command(
            control_harness.decide_command(change) if change.outcome == "pending" else change
        ).outcome
        == "applied"
    )
    return revert


def list_overdue(control_harness: ControlHarness):
    return [
        (r.device, r.point, r.expected)
        for r in list_overdue_reverts(control_harness.ledger, control_harness.now)
    ]


def get_cause(control_harness: ControlHarness):
    (revert,) = list_overdue_reverts(control_harness.ledger, control_harness.now)
    return revert.cause.en


def stop_revert_by_pause(control_harness: ControlHarness) -> Command:
    revert = start_change(control_harness)
    control_harness.set_paused("ahu-1")
    control_harness.advance_time(DURATION_S)
    control_harness.set_paused("ahu-1", paused=False)
    return revert


@pytest.mark.parametrize(
    "interfere",
    [
        lambda control_harness: control_harness.control.handle_alarm_restrictions(
            [AlarmRestriction("ahu-1", "too_warm")]
        ),
        lambda control_harness: control_harness.restart_control(PLANT.replace("auto: {max_step: 10}, ", "")),
        lambda control_harness: control_harness.restart_control(PLANT.replace("commands: 4", "commands: 0")),
        lambda control_harness: control_harness.restart_control(PLANT.replace("commands: 8", "commands: 0")),
        lambda control_harness: control_harness.restart_control(
            PLANT.replace("min: 20, max: 90,", "min: 20, max: 90, rest: 1h,")
        ),
        lambda control_harness: control_harness.operators.clear(),
        lambda control_harness: control_harness.propose_command("ahu-1", 58),
    ],
    ids=["alarm", "tier", "device rate", "auto_rate", "rest", "requester removed", "newer command lost"],
)
def test_revert_is_sent_despite_alarms_limits_and_permissions(control_harness: ControlHarness, interfere):
    revert = start_change(control_harness)
    interfere(control_harness)
    control_harness.advance_time(10)
    control_harness.advance_time(DURATION_S - 10)
    assert control_harness.sent[-1] == ("ahu-1", 50)
    assert (control_harness.ack_command(revert).outstanding, list_overdue(control_harness)) == (False, [])


def test_revert_does_not_use_auto_rate():
    control_harness = ControlHarness(PLANT.replace("commands: 8", "commands: 2"))
    revert = start_change(control_harness, timing=ChangeTiming(duration_s=5))
    control_harness.advance_time(5)
    control_harness.ack_command(revert)
    assert summarize_verdict(control_harness.propose_command("ahu-2", 55)) == ("auto",)


@pytest.mark.parametrize("at", [None, NOON + 60])
def test_cooldown_longer_than_duration_rejects_change(at):
    control_harness = ControlHarness(PLANT.replace("rest: 1m", "rest: 10m"))
    command = control_harness.propose_command("pump-1", True, timing=ChangeTiming(at, 300))
    assert (summarize_verdict(command), control_harness.sent) == (("rejected", "way_back"), [])
    assert "must rest 10 min between commands, so it cannot go back after 5 min" in command.reason
    assert summarize_verdict(
        control_harness.submit_steps(
            control_harness.build_step("pump-1", True), timing=ChangeTiming(at, 600)
        )[0]
    ) == ("auto",)


def test_interlock_that_would_stop_the_revert_rejects_the_change(control_harness: ControlHarness):
    control_harness.report_state("pump-1", running=True)
    control_harness.report_state("valve-1", open=False)
    command = control_harness.propose_command("pump-1", False, timing=TEMPORARY)
    assert summarize_verdict(command) == ("rejected", "way_back")
    assert command.reason.startswith("The way back to on: An interlock requires")


def test_conflict_that_arises_before_a_scheduled_change_blocks_it(control_harness: ControlHarness):
    change, _ = control_harness.submit_steps(
        control_harness.build_step("pump-1", True), timing=ChangeTiming(NOON + 60, 300)
    )
    control_harness.restart_control(PLANT.replace("rest: 1m", "rest: 10m"))
    control_harness.advance_time(60)
    assert (
        control_harness.reload_command(change).outcome,
        control_harness.sent,
        list_overdue(control_harness),
    ) == ("blocked", [], [])


def test_approved_change_is_blocked_once_its_baseline_is_unknown(control_harness: ControlHarness):
    change, _ = control_harness.submit_steps(control_harness.build_step("ahu-1", 80), timing=TEMPORARY)
    control_harness.report_state("ahu-1", fan_speed_pct=None)
    assert (control_harness.decide_command(change).outcome, control_harness.sent) == ("blocked", [])


@pytest.mark.parametrize(
    ("block_revert", "cause"),
    [
        (lambda control_harness: control_harness.set_paused(None), "The plant is paused"),
        (
            lambda control_harness: control_harness.report_state("boiler-1", mode="local"),
            "An interlock requires",
        ),
        (
            lambda control_harness: control_harness.report_state("boiler-1", flow_setpoint_c=None),
            "no good reading",
        ),
        (
            lambda control_harness: setattr(control_harness.publisher, "is_connected", False),
            "no connection to the broker",
        ),
        (
            lambda control_harness: control_harness.restart_control(PLANT.replace("min: 45", "min: 65")),
            "outside the safe range",
        ),
        (
            lambda control_harness: control_harness.restart_control(
                PLANT.replace("degC, noise", "degF, noise")
            ),
            "from °C to °F",
        ),
        (
            lambda control_harness: control_harness.restart_control(PLANT.replace("boiler-1", "boiler-9")),
            "no device boiler-1",
        ),
        (
            lambda control_harness: control_harness.restart_control(
                PLANT.replace("policy: {", "policy: {shadow: true, ")
            ),
            "Shadow mode",
        ),
    ],
    ids=["pause", "interlock", "silent", "broker", "range", "unit", "device removed", "shadow"],
)
def test_blocked_revert_is_overdue_across_restarts(control_harness: ControlHarness, block_revert, cause):
    start_change(control_harness, "boiler-1", 70)
    block_revert(control_harness)
    control_harness.advance_time(DURATION_S - 1)
    assert list_overdue(control_harness) == []
    control_harness.advance_time(21)
    assert cause in get_cause(control_harness)
    control_harness.restart_control()
    control_harness.advance_time(86400)
    assert (list_overdue(control_harness), len(control_harness.sent)) == (
        [("boiler-1", "flow_setpoint_c", 60)],
        1,
    )


@pytest.mark.parametrize(
    ("result", "cause"),
    [(None, "has not answered"), ("device_busy", "refused it: device_busy"), ("applied", "has not reported")],
)
def test_sent_revert_is_overdue_until_restored_value_is_reported(
    control_harness: ControlHarness, result, cause
):
    revert = start_change(control_harness)
    control_harness.advance_time(DURATION_S)
    assert list_overdue(control_harness) == []
    if result:
        control_harness.ack_command(revert, result, report=False)
    control_harness.advance_time(31)
    assert cause in get_cause(control_harness)
    control_harness.report_state("ahu-1", fan_speed_pct=53)
    control_harness.advance_time(1)
    assert list_overdue(control_harness) == [("ahu-1", "fan_speed_pct", 50)]
    control_harness.report_state("ahu-1", fan_speed_pct=50)
    control_harness.advance_time(1)
    assert (list_overdue(control_harness), control_harness.sent) == ([], [("ahu-1", 55), ("ahu-1", 50)])


def test_revert_is_overdue_while_control_is_down_and_is_not_sent_late(control_harness: ControlHarness):
    revert = start_change(control_harness)
    control_harness.now += DURATION_S + 31
    assert get_cause(control_harness) == "Control has not sent it."
    control_harness.restart_control()
    assert (
        control_harness.reload_command(revert).outcome,
        len(list_overdue(control_harness)),
        len(control_harness.sent),
    ) == ("missed", 1, 1)


def test_revert_of_a_change_that_waits_for_approval_is_not_overdue(control_harness: ControlHarness):
    control_harness.submit_steps(control_harness.build_step("ahu-1", 80), timing=ChangeTiming(duration_s=10))
    control_harness.advance_time(120)
    assert list_overdue(control_harness) == []


def test_operator_retries_overdue_revert_without_approval(control_harness: ControlHarness):
    revert = stop_revert_by_pause(control_harness)
    control_harness.control.handle_alarm_restrictions([AlarmRestriction("ahu-1", "too_warm")])
    control_harness.advance_time(3600)
    assert control_harness.sent == [("ahu-1", 55)], "control does not retry by itself"
    for _ in range(2):  # A double click.
        control_harness.decide_command(revert, "revert", by=Principal("colleague", "operator"))
    retry = control_harness.publisher.sent[-1]
    assert (control_harness.sent[1:], retry.requester.name) == ([("ahu-1", 50)], "colleague")
    assert retry.id != revert.id
    assert len(list_overdue(control_harness)) == 1
    control_harness.ack_command(retry)
    assert list_overdue(control_harness) == []
    assert replay_proposals(parse_plant(PLANT), control_harness.ledger.iterate_entries()).changed == []


def test_revert_retry_is_blocked_by_pause_and_can_be_repeated(control_harness: ControlHarness):
    revert = stop_revert_by_pause(control_harness)
    control_harness.set_paused(None)
    control_harness.decide_command(revert, "revert")
    assert (
        control_harness.ledger.list_request_commands(revert.request_id)[-1].outcome,
        len(control_harness.sent),
    ) == ("blocked", 1)
    control_harness.set_paused(None, paused=False)
    control_harness.decide_command(revert, "revert")
    assert control_harness.sent[1:] == [("ahu-1", 50)]


@pytest.mark.parametrize(
    ("decision", "principal"),
    [
        ("revert", Principal("visitor", "viewer")),
        ("revert", Principal("other", "approver", ("Hall",))),
        ("cancel", Principal("colleague", "operator")),
    ],
)
def test_decision_on_overdue_revert_needs_permission(control_harness: ControlHarness, decision, principal):
    control_harness.decide_command(stop_revert_by_pause(control_harness), decision, by=principal)
    assert (len(control_harness.sent), len(list_overdue(control_harness))) == (1, 1)


def test_revert_retry_is_refused_unless_overdue(control_harness: ControlHarness):
    pending = control_harness.propose_command("ahu-2", 80)
    for id in (pending.id, start_change(control_harness).id, "unknown"):
        call = ApprovalDecision(
            correlation_id=control_harness.generate_id(), id=id, decision="revert", operator=APPROVER.name
        )
        control_harness.control.handle_decision(call)
        assert control_harness.get_rpc_result(call).refusal.en.startswith("It is not an overdue revert")
    assert control_harness.sent == [("ahu-1", 55)]


def test_cancelling_overdue_revert_keeps_current_value(control_harness: ControlHarness):
    cancelled = control_harness.decide_command(stop_revert_by_pause(control_harness), "cancel", by=REQUESTER)
    assert (cancelled.dismissed, cancelled.decided_by, list_overdue(control_harness)) == (True, "asker", [])


def test_newer_applied_command_ends_overdue_revert(control_harness: ControlHarness):
    stop_revert_by_pause(control_harness)
    control_harness.ack_command(control_harness.propose_command("ahu-1", 58), "device_busy")
    assert len(list_overdue(control_harness)) == 1
    control_harness.apply_command("ahu-1", 58)
    assert list_overdue(control_harness) == []


@pytest.mark.parametrize("second_value", [55, 60])
def test_second_temporary_change_reverts_to_first_baseline(control_harness: ControlHarness, second_value):
    first_revert = start_change(control_harness)
    control_harness.advance_time(100)
    assert start_change(control_harness, value=second_value).value == 50
    control_harness.advance_time(DURATION_S)
    assert (control_harness.reload_command(first_revert).outcome, control_harness.sent[-1]) == (
        "superseded",
        ("ahu-1", 50),
    )


@pytest.mark.parametrize("result", ["applied", "accepted", None])
def test_revert_is_sent_although_the_report_of_its_change_was_lost(control_harness: ControlHarness, result):
    change, _ = control_harness.submit_steps(control_harness.build_step("ahu-1", 55), timing=TEMPORARY)
    if result:
        control_harness.ack_command(change, result, report=False)
    control_harness.advance_time(6)
    control_harness.advance_time(DURATION_S - 6)
    control_harness.advance_time(6)
    control_harness.advance_time(1)
    assert (control_harness.sent[-1], len(list_overdue(control_harness))) == (("ahu-1", 50), 1)


def test_revert_is_blocked_when_device_reports_unexpected_value(control_harness: ControlHarness):
    change, _ = control_harness.submit_steps(control_harness.build_step("ahu-1", 58), timing=TEMPORARY)
    control_harness.report_state("ahu-1", fan_speed_pct=56)
    control_harness.ack_command(change, report=False)
    control_harness.advance_time(DURATION_S + 20)
    assert "neither the temporary value nor the earlier one" in get_cause(control_harness)


def test_change_applied_after_a_refusal_is_overdue(control_harness: ControlHarness):
    change, _ = control_harness.submit_steps(control_harness.build_step("ahu-1", 55), timing=TEMPORARY)
    control_harness.ack_command(change, "device_busy")
    control_harness.ack_command(change)
    assert list_overdue(control_harness) == [("ahu-1", "fan_speed_pct", 50)]


def test_cancelling_remaining_steps_keeps_reverts_of_sent_steps(control_harness: ControlHarness):
    steps = control_harness.build_step("ahu-1", 55), control_harness.build_step("ahu-2", 55)
    first, second, *_ = control_harness.submit_steps(*steps, ordered=True, timing=TEMPORARY)
    control_harness.decide_command(second, "cancel", by=REQUESTER)
    control_harness.ack_command(first)
    control_harness.advance_time(DURATION_S)
    assert control_harness.sent == [("ahu-1", 55), ("ahu-1", 50)]


def test_ordered_steps_are_reverted_in_reverse_order(control_harness: ControlHarness):
    control_harness.report_state("valve-1", open=False)
    steps = control_harness.build_step("valve-1", True), control_harness.build_step("pump-1", True)
    valve, pump, _, pump_revert = control_harness.submit_steps(*steps, ordered=True, timing=TEMPORARY)
    control_harness.advance_time(2)
    control_harness.ack_command(valve)
    control_harness.ack_command(pump)
    control_harness.advance_time(DURATION_S - 2)
    control_harness.advance_time(2)
    assert control_harness.sent[2:] == [("pump-1", False)]
    control_harness.ack_command(pump_revert)
    assert control_harness.sent[2:] == [("pump-1", False), ("valve-1", False)]


def test_restore_marks_reverts_of_possibly_active_changes_overdue(control_harness: ControlHarness):
    running = start_change(control_harness)
    control_harness.submit_steps(
        control_harness.build_step("ahu-2", 55), timing=ChangeTiming(NOON + 60, 3600)
    )
    control_harness.submit_steps(
        control_harness.build_step("ahu-3", 55), timing=ChangeTiming(NOON + 86400, 3600)
    )
    control_harness.now += 120
    control_harness.report_state("ahu-2", fan_speed_pct=55)  # It was sent after the copy was made.
    unit_of_work = control_harness.control.unit_of_work
    unit_of_work.run_transaction(lambda: invalidate_pending_commands(unit_of_work, "restore", "admin"))
    control_harness.restart_control()
    assert list_overdue(control_harness) == [("ahu-1", "fan_speed_pct", 50), ("ahu-2", "fan_speed_pct", 50)]
    control_harness.set_paused(None, paused=False)
    control_harness.decide_command(running, "revert")
    control_harness.ack_command(control_harness.publisher.sent[-1])
    assert list_overdue(control_harness) == [("ahu-2", "fan_speed_pct", 50)]
