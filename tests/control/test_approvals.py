import pytest

from handrail.domain.principals import Principal
from handrail.messaging.messages import ApprovalRequest
from tests.support.control_harness import APPROVER, PLANT, REQUESTER, ControlHarness, summarize_verdict


def test_approval_request_includes_text_reason_state_and_expiry(control_harness: ControlHarness):
    control_harness.send_direct_order("Set ahu-1's fan to 80", control_harness.build_step("ahu-1", 80))
    (approval_request,) = [
        message for message in control_harness.publisher.messages if isinstance(message, ApprovalRequest)
    ]
    assert (approval_request.value, approval_request.request_text, approval_request.model_reason) == (
        80,
        "Set ahu-1's fan to 80",
        "A reason.",
    )
    assert (approval_request.state["fan_speed_pct"].value, approval_request.expires_at) == (
        50,
        (control_harness.now + 600) * 1000,
    )
    assert "10 %" in approval_request.reason


def test_repeated_approval_sends_command_once(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 80)
    control_harness.decide_command(command)
    control_harness.decide_command(command, by=Principal("another"))
    control_harness.ack_command(command, "device_busy")
    control_harness.restart_control()
    assert (control_harness.decide_command(command).decided_by, control_harness.sent) == (
        "approver",
        [("ahu-1", 80)],
    )


@pytest.mark.parametrize(("decision", "outcome"), [("reject", "denied"), ("cancel", "cancelled")])
def test_rejected_or_cancelled_command_cannot_be_approved(control_harness: ControlHarness, decision, outcome):
    command = control_harness.propose_command("ahu-1", 80)
    control_harness.decide_command(command, decision)
    assert (control_harness.decide_command(command).outcome, control_harness.sent) == (outcome, [])


@pytest.mark.parametrize(("seconds", "outcome"), [(599, "unconfirmed"), (600, "expired")])
def test_pending_command_expires_between_ticks(control_harness: ControlHarness, seconds, outcome):
    command = control_harness.propose_command("ahu-1", 80)
    control_harness.now += seconds
    assert control_harness.decide_command(command).outcome == outcome


@pytest.mark.parametrize(
    "principal", [REQUESTER, Principal("p", "viewer"), Principal("p", "approver", ("Offices",))]
)
def test_decision_requires_approver_of_every_device(control_harness: ControlHarness, principal):
    command, _ = control_harness.submit_steps(
        control_harness.build_step("ahu-1", 80), control_harness.build_step("ahu-2", 80)
    )
    assert (
        control_harness.decide_command(command, by=principal).outcome
        == control_harness.decide_command(command, "reject", by=principal).outcome
        == "pending"
    )


def test_cancel_is_allowed_for_requester_but_not_other_operator(control_harness: ControlHarness):
    command = control_harness.propose_command("ahu-1", 80)
    assert (
        control_harness.decide_command(command, "cancel", by=Principal("other", "operator")).outcome
        == "pending"
    )
    assert control_harness.decide_command(command, "cancel", by=REQUESTER).outcome == "cancelled"


def test_second_person_action_rejects_self_approval(control_harness: ControlHarness):
    command = control_harness.propose_command("boiler-1", "remote", "set_mode", by=APPROVER)
    assert control_harness.decide_command(command).outcome == "pending"
    assert control_harness.decide_command(command, by=Principal("second")).outcome == "unconfirmed"


def test_approved_command_is_reevaluated_at_dispatch(control_harness: ControlHarness):
    command = control_harness.propose_command("boiler-1", 70)
    control_harness.report_state("boiler-1", mode="local")
    blocked = control_harness.decide_command(command)
    assert (blocked.outcome, blocked.findings[0].rule, control_harness.sent) == ("blocked", "interlock", [])


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("max: 90", "max: 70"),
        ("  ahu-1: {kind: ahu, topic: p/ahu-1, area: Offices}\n", ""),
        ("sets: fan_speed_pct", "sets: supply_temp_c"),
    ],
)
def test_pending_command_is_blocked_by_incompatible_plant_change(control_harness: ControlHarness, old, new):
    command = control_harness.propose_command("ahu-1", 80)
    control_harness.restart_control(PLANT.replace(old, new))
    assert (control_harness.decide_command(command).outcome, control_harness.sent) == ("blocked", [])


@pytest.mark.parametrize(
    ("reading", "outcome"), [(60.2, "unconfirmed"), (60.3, "superseded"), (59.7, "superseded")]
)
def test_value_change_beyond_noise_supersedes_pending_command(
    control_harness: ControlHarness, reading, outcome
):
    command = control_harness.propose_command("boiler-1", 70)
    control_harness.report_state("boiler-1", flow_setpoint_c=reading)
    assert control_harness.decide_command(command).outcome == outcome


def test_newer_proposal_supersedes_pending_command_unless_rejected(control_harness: ControlHarness):
    old, other = control_harness.propose_command("ahu-1", 80), control_harness.propose_command("ahu-2", 80)
    control_harness.propose_command("ahu-1", 99)
    assert control_harness.reload_command(old).outcome == "pending"
    control_harness.propose_command("ahu-1", 70)
    assert (
        control_harness.decide_command(old).outcome,
        control_harness.reload_command(other).outcome,
        control_harness.sent,
    ) == (
        "superseded",
        "pending",
        [],
    )


@pytest.mark.parametrize("target", [None, "ahu-1"])
def test_pause_blocks_commands_across_restarts_until_resumed(control_harness: ControlHarness, target):
    waiting = control_harness.propose_command("ahu-1", 80)
    control_harness.set_paused(target)
    control_harness.restart_control()
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("rejected", "paused")
    assert (control_harness.decide_command(waiting).outcome, control_harness.sent) == ("blocked", [])
    assert control_harness.propose_command("ahu-2", 55).decision == ("auto" if target else "rejected")
    control_harness.set_paused(target, paused=False)
    control_harness.restart_control()
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("auto",)


@pytest.mark.parametrize(
    ("target", "principal"),
    [
        (None, Principal("p", "viewer")),
        (None, Principal("p", areas=("Offices",))),
        ("ahu-1", Principal("p", areas=("Hall",))),
    ],
)
def test_resume_requires_permission_for_all_paused_devices(
    control_harness: ControlHarness, target, principal
):
    control_harness.set_paused(target)
    control_harness.set_paused(target, paused=False, by=principal)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("rejected", "paused")


def test_replayed_resume_is_ignored_after_restart(control_harness: ControlHarness):
    resume = control_harness.set_paused(None, paused=False)
    control_harness.set_paused(None)
    control_harness.advance_time(59)
    control_harness.restart_control()
    control_harness.control.handle_pause_request(resume)
    assert summarize_verdict(control_harness.propose_command("ahu-1", 55)) == ("rejected", "paused")
