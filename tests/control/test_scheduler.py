"""Scheduled and temporary changes."""

import pytest

from handrail.domain.alarms import AlarmRestriction
from handrail.messaging.messages import ControlNotice
from handrail.plant.timing import ChangeTiming
from tests.support.control_harness import NOON, PLANT, REQUESTER, ControlHarness, summarize_verdict

HOUR_S = 3600
IN_ONE_HOUR, FOR_TWO_HOURS = ChangeTiming(at=NOON + HOUR_S), ChangeTiming(duration_s=2 * HOUR_S)


def list_notice_kinds(control_harness: ControlHarness):
    return [
        message.kind for message in control_harness.publisher.messages if isinstance(message, ControlNotice)
    ]


def test_scheduled_command_is_sent_once_across_restarts(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 45, timing=IN_ONE_HOUR)
    control_harness.advance_time(HOUR_S - 1)
    control_harness.restart_control()
    assert (control_harness.reload_command(command).outcome, control_harness.sent) == ("scheduled", [])
    control_harness.advance_time(1)
    control_harness.restart_control()
    control_harness.advance_time(1)
    assert control_harness.sent == [("ahu-1", 45)]


def test_command_missed_during_downtime_is_reported_and_not_sent(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 45, timing=IN_ONE_HOUR)
    control_harness.now += HOUR_S + 31
    control_harness.restart_control()
    assert (
        control_harness.reload_command(command).outcome,
        control_harness.sent,
        list_notice_kinds(control_harness),
    ) == ("missed", [], ["schedule_failed"])


def test_scheduled_command_needs_approval_only_at_creation(control_harness: ControlHarness):
    command = control_harness.propose_command("boiler-1", 70, timing=IN_ONE_HOUR)
    assert "It is for 2027-03-10 13:00." in command.reason
    assert (control_harness.decide_command(command).outcome, control_harness.sent) == ("scheduled", [])
    control_harness.report_state("boiler-1", flow_setpoint_c=65)
    control_harness.advance_time(HOUR_S)
    assert control_harness.sent == [("boiler-1", 70)]


def test_unapproved_scheduled_command_expires(control_harness: ControlHarness):
    command = control_harness.propose_command("boiler-1", 70, timing=ChangeTiming(at=NOON + 60))
    control_harness.advance_time(60)
    assert (control_harness.decide_command(command).outcome, control_harness.sent) == ("expired", [])


@pytest.mark.parametrize(
    "interfere",
    [
        lambda control_harness: control_harness.report_state("boiler-1", mode="local"),
        lambda control_harness: control_harness.set_paused(None),
        lambda control_harness: control_harness.control.handle_alarm_restrictions(
            [AlarmRestriction("boiler-1", "hot")]
        ),
        lambda control_harness: control_harness.report_state("boiler-1", flow_setpoint_c=None),
    ],
    ids=["interlock", "pause", "alarm", "no reading"],
)
def test_approved_scheduled_command_is_blocked_by_new_findings(control_harness: ControlHarness, interfere):
    command = control_harness.decide_command(
        control_harness.propose_command("boiler-1", 70, timing=IN_ONE_HOUR)
    )
    interfere(control_harness)
    control_harness.advance_time(HOUR_S)
    control_harness.advance_time(20)
    assert (
        control_harness.reload_command(command).outcome,
        control_harness.sent,
        list_notice_kinds(control_harness),
    ) == ("blocked", [], ["schedule_failed"])


def test_automatic_scheduled_command_is_blocked_when_step_grows(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 45, timing=IN_ONE_HOUR)
    control_harness.report_state("ahu-1", fan_speed_pct=85)
    control_harness.advance_time(HOUR_S)
    assert (control_harness.reload_command(command).outcome, control_harness.sent) == ("blocked", [])


def test_scheduled_command_is_checked_for_due_hour_not_current_interlocks(control_harness: ControlHarness):
    control_harness.report_state("valve-1", open=False)
    assert summarize_verdict(control_harness.propose_command("pump-1", True, timing=IN_ONE_HOUR)) == ("auto",)
    night = ChangeTiming(at=NOON + 10 * HOUR_S)
    assert summarize_verdict(control_harness.propose_command("pump-1", True, timing=night)) == (
        "needs_approval",
        "hours",
        "timing",
    )


@pytest.mark.parametrize(
    "timing",
    [
        ChangeTiming(at=NOON - 1),
        ChangeTiming(at=1e18),
        ChangeTiming(duration_s=1e18),
        ChangeTiming(at=0),
        ChangeTiming(duration_s=0),
    ],
)
def test_invalid_timing_is_rejected(control_harness: ControlHarness, timing):
    assert summarize_verdict(control_harness.propose_command("ahu-1", 45, timing=timing)) == (
        "rejected",
        "when",
    )


def test_unacknowledged_scheduled_command_is_reported(control_harness: ControlHarness):
    control_harness.propose_command("ahu-1", 45, timing=IN_ONE_HOUR)
    for seconds in (HOUR_S, 6, 1):
        control_harness.advance_time(seconds)
    assert list_notice_kinds(control_harness) == ["schedule_failed"]


def test_cancelling_scheduled_change_cancels_its_revert(control_harness: ControlHarness):
    first, revert = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 45), timing=ChangeTiming(NOON + HOUR_S, HOUR_S)
    )
    control_harness.decide_command(first, "cancel", by=REQUESTER)
    control_harness.advance_time(HOUR_S)
    assert (
        control_harness.reload_command(revert).outcome,
        control_harness.sent,
        control_harness.ledger.list_scheduled_commands(),
    ) == ("cancelled", [], [])


def test_one_approval_covers_temporary_change_and_revert(control_harness: ControlHarness):
    first, revert = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 80), timing=FOR_TWO_HOURS
    )
    control_harness.advance_time(120)
    control_harness.ack_command(control_harness.decide_command(first))
    control_harness.restart_control()
    control_harness.advance_time(2 * HOUR_S - 1)
    assert control_harness.sent == [("ahu-1", 80)]
    control_harness.advance_time(1)
    assert control_harness.sent == [("ahu-1", 80), ("ahu-1", 50)]
    assert control_harness.ack_command(revert).decided_by == "approver"


def test_revert_restores_value_read_at_dispatch(control_harness: ControlHarness):
    first, _ = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 45), timing=ChangeTiming(NOON + HOUR_S, HOUR_S)
    )
    control_harness.report_state("ahu-1", fan_speed_pct=52)
    control_harness.advance_time(HOUR_S)
    control_harness.ack_command(first)
    control_harness.advance_time(HOUR_S)
    assert control_harness.sent == [("ahu-1", 45), ("ahu-1", 52)]


@pytest.mark.parametrize(
    "change",
    [
        lambda control_harness: control_harness.report_state("ahu-1", fan_speed_pct=60),
        lambda control_harness: control_harness.apply_command("ahu-1", 55),
        lambda control_harness: (
            control_harness.report_state("ahu-1", fan_speed_pct=60),
            control_harness.restart_control(),
        ),
    ],
    ids=["at the panel", "the same value again", "during a restart"],
)
def test_revert_is_superseded_when_point_changes(control_harness: ControlHarness, change):
    first, revert = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 55), timing=FOR_TWO_HOURS
    )
    control_harness.ack_command(first)
    change(control_harness)
    control_harness.advance_time(2 * HOUR_S)
    assert control_harness.reload_command(revert).outcome == "superseded"
    assert ("ahu-1", 50) not in control_harness.sent


def test_revert_is_blocked_when_change_is_denied_or_refused(control_harness: ControlHarness):
    denied, revert = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 80), timing=FOR_TWO_HOURS
    )
    control_harness.decide_command(denied, "reject")
    refused, other_revert = control_harness.submit_steps(
        control_harness.build_step("ahu-2", 55), timing=FOR_TWO_HOURS
    )
    control_harness.ack_command(refused, "device_busy")
    control_harness.advance_time(2 * HOUR_S)
    assert [control_harness.reload_command(one).outcome for one in (revert, other_revert)] == [
        "blocked",
        "blocked",
    ]


def test_revert_findings_apply_to_initial_verdict(control_harness: ControlHarness):
    first, _ = control_harness.submit_steps(
        control_harness.build_step("pump-1", True), timing=ChangeTiming(duration_s=10 * HOUR_S)
    )
    assert summarize_verdict(first) == ("needs_approval", "way_back", "timing")
    control_harness.report_state("ahu-1", fan_speed_pct=15)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 20, timing=FOR_TWO_HOURS)) == (
        "rejected",
        "way_back",
    )


def test_guessed_hour_needs_approval(control_harness: ControlHarness):
    command = control_harness.propose_command(
        "ahu-2", 40, timing=ChangeTiming(at=NOON + 6.5 * HOUR_S, is_time_ambiguous=True)
    )
    assert (summarize_verdict(command), command.due_at) == (
        ("needs_approval", "when", "timing"),
        NOON + 6.5 * HOUR_S,
    )


def submit_for_two_devices(control_harness: ControlHarness, value, timing):
    return control_harness.submit_steps(
        control_harness.build_step("ahu-1", value), control_harness.build_step("ahu-2", value), timing=timing
    )


def test_missed_command_records_notice_entry(control_harness: ControlHarness):
    control_harness.propose_command("ahu-1", 45, timing=IN_ONE_HOUR)
    control_harness.advance_time(HOUR_S + 31)
    assert [
        entry.to_json()["what"]
        for entry in control_harness.ledger.iterate_entries()
        if entry.kind == "notice"
    ] == ["schedule_failed"]


def test_revert_lateness_is_evaluated_per_command(control_harness: ControlHarness):
    in_flight = control_harness.propose_command("ahu-2", 50)
    one, two, *_ = submit_for_two_devices(control_harness, 55, FOR_TWO_HOURS)
    control_harness.ack_command(one)
    control_harness.advance_time(4)
    control_harness.ack_command(in_flight)
    control_harness.ack_command(two)
    control_harness.advance_time(2 * HOUR_S + 28)
    assert control_harness.sent == [("ahu-2", 50), ("ahu-1", 55), ("ahu-2", 55), ("ahu-2", 50)]


def test_scheduled_command_is_blocked_after_unconfirmed_in_flight_command(control_harness: ControlHarness):
    command = control_harness.decide_command(control_harness.propose_command("ahu-1", 80, timing=IN_ONE_HOUR))
    control_harness.advance_time(HOUR_S - 1)
    control_harness.propose_command("ahu-1", 55)
    for seconds in (1, 5, 1):
        control_harness.advance_time(seconds)
    assert (control_harness.reload_command(command).outcome, control_harness.sent) == (
        "blocked",
        [("ahu-1", 55)],
    )


@pytest.mark.parametrize("unavailable", ["broker", "reading"])
def test_scheduled_command_waits_for_broker_and_readings(control_harness: ControlHarness, unavailable):
    submit_for_two_devices(control_harness, 55, IN_ONE_HOUR)
    control_harness.publisher.is_connected = unavailable != "broker"
    control_harness.report_state("ahu-2", fan_speed_pct=None if unavailable == "reading" else 50)
    control_harness.advance_time(HOUR_S)
    control_harness.publisher.is_connected = True
    control_harness.report_state("ahu-2", fan_speed_pct=50)
    control_harness.advance_time(1)
    assert (control_harness.sent, list_notice_kinds(control_harness)) == ([("ahu-1", 55), ("ahu-2", 55)], [])


def test_device_rate_limit_does_not_split_scheduled_request(control_harness: ControlHarness):
    control_harness.decide_command(submit_for_two_devices(control_harness, 80, ChangeTiming(at=NOON + 60))[0])
    for value in (51, 52, 53, 54):
        control_harness.apply_command("ahu-1", value)
    control_harness.advance_time(60)
    assert len(control_harness.sent) == 4


def test_auto_rate_does_not_split_scheduled_request():
    control_harness = ControlHarness(PLANT.replace("commands: 8", "commands: 2"))
    submit_for_two_devices(control_harness, 55, ChangeTiming(at=NOON + 60))
    control_harness.apply_command("ahu-3", 55)
    control_harness.advance_time(60)
    assert control_harness.sent == [("ahu-3", 55)]


def test_approved_scheduled_undo_is_blocked_by_rate_limit(control_harness: ControlHarness):
    for value in (51, 52, 53, 80):
        control_harness.apply_command("ahu-1", value)
    undo = control_harness.decide_command(
        control_harness.propose_command("ahu-1", 53, undo=True, timing=ChangeTiming(at=NOON + 60))
    )
    control_harness.advance_time(60)
    assert (undo.outcome, control_harness.reload_command(undo).outcome) == ("scheduled", "blocked")


def test_approved_revert_is_exempt_from_rate_limit(control_harness: ControlHarness):
    for value in (51, 52, 53):
        control_harness.apply_command("ahu-1", value)
    control_harness.ack_command(
        control_harness.decide_command(
            control_harness.submit_steps(
                control_harness.build_step("ahu-1", 80), timing=ChangeTiming(duration_s=60)
            )[0]
        )
    )
    control_harness.advance_time(60)
    assert control_harness.sent[-2:] == [("ahu-1", 80), ("ahu-1", 53)]


@pytest.mark.parametrize("clock", [0, -60])
def test_later_applied_command_supersedes_revert(control_harness: ControlHarness, clock):
    for value in (51, 52):
        control_harness.apply_command("ahu-1", value)
        control_harness.advance_time(600)
    first, revert = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 55), timing=FOR_TWO_HOURS
    )
    control_harness.ack_command(first)
    control_harness.now += clock
    control_harness.apply_command("ahu-1", 55)
    assert control_harness.reload_command(revert).outcome == "superseded"


def test_refused_or_unrelated_command_keeps_revert(control_harness: ControlHarness):
    control_harness.apply_command("boiler-1", 60)
    first, revert = control_harness.submit_steps(
        control_harness.build_step("boiler-1", 70), timing=FOR_TWO_HOURS
    )
    control_harness.ack_command(control_harness.decide_command(first))
    control_harness.ack_command(
        control_harness.decide_command(control_harness.propose_command("boiler-1", 75)), "device_busy"
    )
    control_harness.apply_command("boiler-1", "remote", action="set_mode")
    assert control_harness.reload_command(revert).outcome == "scheduled"


def test_delayed_report_does_not_supersede_revert(control_harness: ControlHarness):
    first, revert = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 55), timing=FOR_TWO_HOURS
    )
    control_harness.ack_command(first, report=False)
    control_harness.advance_time(1)
    assert control_harness.reload_command(revert).outcome == "scheduled"


def test_change_during_downtime_supersedes_revert(control_harness: ControlHarness):
    first, revert = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 55), timing=FOR_TWO_HOURS
    )
    control_harness.ack_command(first)
    control_harness.now += 2 * HOUR_S
    control_harness.report_state("ahu-1", fan_speed_pct=58)
    control_harness.restart_control()
    assert (control_harness.reload_command(revert).outcome, control_harness.sent) == (
        "superseded",
        [("ahu-1", 55)],
    )


def test_revert_is_blocked_without_good_reading(control_harness: ControlHarness):
    first, revert = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 80), timing=FOR_TWO_HOURS
    )
    control_harness.ack_command(control_harness.decide_command(first))
    control_harness.report_state("ahu-1", fan_speed_pct=None)
    control_harness.advance_time(2 * HOUR_S + 20)
    assert (control_harness.reload_command(revert).outcome, control_harness.sent) == (
        "blocked",
        [("ahu-1", 80)],
    )


@pytest.mark.parametrize("restart", [False, True])
def test_ordered_step_is_blocked_when_previous_step_is_superseded(control_harness: ControlHarness, restart):
    request_text = "At 13:00, set ahu-1 to 55 and then ahu-2 to 55"
    steps = control_harness.build_step("ahu-1", 55), control_harness.build_step("ahu-2", 55)
    first, second = control_harness.send_direct_order(request_text, *steps, ordered=True, timing=IN_ONE_HOUR)
    control_harness.propose_command("ahu-1", 45, timing=IN_ONE_HOUR)
    assert (control_harness.reload_command(first).outcome, second.ordered) == ("superseded", True)
    if restart:
        control_harness.restart_control()
    control_harness.advance_time(HOUR_S)
    assert (control_harness.reload_command(second).outcome, control_harness.sent) == (
        "blocked",
        [("ahu-1", 45)],
    )
