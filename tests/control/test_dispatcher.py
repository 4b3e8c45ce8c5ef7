import pytest
from sqlalchemy.exc import OperationalError

from handrail.control.lifecycle import OUTCOME_TRANSITIONS
from handrail.domain.principals import Principal
from handrail.formatting.commands import describe_command
from handrail.messaging.messages import DirectProposal
from handrail.plant.timing import ChangeTiming
from tests.support.control_harness import PLANT, REQUESTER, ControlHarness


@pytest.fixture
def fail_commits(control_harness: ControlHarness, monkeypatch):
    def raise_disk_full(changes):
        raise OperationalError("INSERT", {}, Exception("database or disk is full"))

    return lambda: monkeypatch.setattr(control_harness.ledger, "commit_batch", raise_disk_full)


def test_command_is_committed_before_publish(control_harness: ControlHarness):
    found = []
    control_harness.publisher.send_command = lambda command, _: found.append(
        control_harness.reload_command(command)
    )
    control_harness.propose_command("ahu-1", 55)
    assert [(command.outcome, command.sent_at, command.deadline) for command in found] == [
        ("unconfirmed", control_harness.now, control_harness.now + 5)
    ]


@pytest.mark.parametrize("role", ["operator", "viewer"])
def test_pause_during_ledger_error_takes_effect_before_next_command(
    control_harness: ControlHarness, fail_commits, monkeypatch, role
):
    control_harness.propose_command("ahu-1", 55, timing=ChangeTiming(at=control_harness.now + 10))
    fail_commits()
    call = control_harness.set_paused(None, by=Principal("ana", role))
    is_permitted = role == "operator"
    assert ("The pause is recorded" in control_harness.get_rpc_result(call).refusal.en) == is_permitted
    monkeypatch.undo()
    control_harness.advance_time(10)
    assert (len(control_harness.ledger.list_pauses()), len(control_harness.sent)) == (
        (1, 0) if is_permitted else (0, 1)
    )


def test_command_is_never_sent_when_commit_fails(control_harness: ControlHarness, fail_commits, monkeypatch):
    fail_commits()
    call = DirectProposal(
        correlation_id="r", requester=REQUESTER, steps=(control_harness.build_step("ahu-1", 55),)
    )
    control_harness.control.handle_direct_proposal(call)
    assert "disk is full" in control_harness.get_rpc_result(call).refusal.en
    monkeypatch.undo()
    control_harness.advance_time(1)
    assert (control_harness.sent, control_harness.ledger.list_recent_commands()) == ([], [])
    assert control_harness.apply_command("ahu-1", 52).outcome == "applied"


def test_ack_is_recorded_after_ledger_recovery(control_harness: ControlHarness, fail_commits, monkeypatch):
    command = control_harness.propose_command("ahu-1", 55)
    fail_commits()
    control_harness.ack_command(command)
    monkeypatch.undo()
    control_harness.advance_time(1)
    assert control_harness.reload_command(command).outcome == "applied"


def test_restart_blocks_queued_command_and_resends_nothing(control_harness: ControlHarness):
    in_flight, queued = (
        control_harness.propose_command("ahu-1", 55),
        control_harness.propose_command("ahu-1", 52),
    )
    control_harness.restart_control()
    control_harness.ack_command(in_flight, "device_busy")
    assert (control_harness.reload_command(queued).outcome, control_harness.sent) == (
        "blocked",
        [("ahu-1", 55)],
    )


def test_queued_command_expires_when_control_stalls(control_harness: ControlHarness):
    control_harness.propose_command("ahu-1", 55)
    queued = control_harness.decide_command(control_harness.propose_command("ahu-1", 80))
    control_harness.advance_time(120)
    assert (control_harness.reload_command(queued).outcome, control_harness.sent) == (
        "expired",
        [("ahu-1", 55)],
    )


def test_command_is_blocked_while_broker_is_disconnected(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 80)
    control_harness.publisher.is_connected = False
    control_harness.decide_command(command)
    control_harness.publisher.is_connected = True
    control_harness.advance_time(1)
    assert (control_harness.reload_command(command).outcome, control_harness.sent) == ("blocked", [])


def test_broker_refusal_is_reported(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 55)
    control_harness.publisher.failures[command.id]("Not authorized")
    assert "Blocked, not sent" in (
        message := describe_command(control_harness.plant, control_harness.reload_command(command), "en")
    )
    assert "Not authorized" in message


def test_no_transition_allows_resending():
    starts = {
        start for start, ends in OUTCOME_TRANSITIONS.items() if ends & {"pending", "queued", "scheduled"}
    }
    assert starts == {"pending", "scheduled", "queued"}, "only a command that was never sent"


def test_shadow_mode_sends_nothing(control_harness: ControlHarness):
    control_harness.restart_control(PLANT.replace("policy: {", "policy: {shadow: true, "))
    commands = [
        control_harness.propose_command("ahu-1", 55),
        control_harness.decide_command(control_harness.propose_command("ahu-2", 80)),
    ]
    assert ([command.outcome for command in commands], control_harness.sent) == (["shadowed"] * 2, [])
    assert "not sent" in describe_command(control_harness.plant, commands[0], "en")


def test_late_ack_updates_unconfirmed_command(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 55)
    control_harness.report_state("ahu-1", fan_speed_pct=55)
    control_harness.advance_time(86400)
    control_harness.restart_control()
    assert (
        control_harness.reload_command(command).outcome,
        control_harness.reload_command(command).is_in_progress,
    ) == ("unconfirmed", False)
    late = control_harness.ack_command(command)
    assert (late.outcome, late.late) == ("applied", True)


def test_ack_is_ignored_from_other_device_or_for_unsent_command(control_harness: ControlHarness):
    sent, waiting = control_harness.propose_command("ahu-1", 55), control_harness.propose_command("ahu-2", 80)
    assert control_harness.ack_command(sent, device="ahu-2").outcome == "unconfirmed"
    assert control_harness.ack_command(waiting, report=False).outcome == "pending"


@pytest.mark.parametrize(
    ("results", "outcome"),
    [
        (["pending"], "device_pending"),
        (["Queued"], "device_queued"),
        (["E42"], "E42"),
        (["APPLIED"], "applied"),
        (["accepted"], "accepted"),
        (["accepted", "applied"], "applied"),
        (["device_busy", "applied"], "applied"),
        (["applied", "duplicate"], "applied"),
    ],
)
def test_device_result_cannot_spoof_builtin_outcome(control_harness: ControlHarness, results, outcome):
    command = control_harness.propose_command("ahu-1", 55)
    for result in results:
        control_harness.ack_command(command, result)
    assert (control_harness.decide_command(command).outcome, control_harness.sent) == (
        outcome,
        [("ahu-1", 55)],
    )


@pytest.fixture
def submit_ordered_steps(control_harness: ControlHarness):
    control_harness.report_state("valve-1", open=False)
    return lambda: control_harness.send_direct_order(
        "Open valve-1, then start pump-1",
        control_harness.build_step("valve-1", True),
        control_harness.build_step("pump-1", True),
        ordered=True,
    )


def test_ordered_step_waits_for_previous_ack_and_report(
    control_harness: ControlHarness, submit_ordered_steps
):
    valve, _ = submit_ordered_steps()
    control_harness.ack_command(valve, report=False)
    assert control_harness.sent == [("valve-1", True)]
    control_harness.report_state("valve-1", open=True)
    control_harness.advance_time(0.1)
    assert control_harness.sent == [("valve-1", True), ("pump-1", True)]


@pytest.mark.parametrize("result", ["device_busy", "accepted", "applied", None])
def test_ordered_steps_stop_at_first_unapplied_step(
    control_harness: ControlHarness, submit_ordered_steps, result
):
    valve, pump = submit_ordered_steps()
    if result:
        control_harness.ack_command(valve, result, report=False)
    control_harness.advance_time(5)
    control_harness.advance_time(1)
    assert (control_harness.reload_command(pump).outcome, control_harness.sent) == (
        "blocked",
        [("valve-1", True)],
    )


@pytest.mark.parametrize("first", [99, 55])
def test_ordered_step_without_interlock_is_blocked_after_failure(control_harness: ControlHarness, first):
    request_text = f"Set ahu-1 to {first}, then set ahu-2 to 55"
    first_step, second_step = control_harness.send_direct_order(
        request_text,
        control_harness.build_step("ahu-1", first),
        control_harness.build_step("ahu-2", 55),
        ordered=True,
    )
    control_harness.ack_command(first_step, "device_busy")
    assert control_harness.reload_command(second_step).outcome == "blocked"
    assert ("ahu-2", 55) not in control_harness.sent
