"""The commands of a `run` list are independent unless ordered, and `auto_rate` does not bind them."""

import json

import pytest

from handrail.control.replay import replay_proposals
from handrail.domain.principals import Trigger
from handrail.messaging.messages import ApprovalRequest, DirectProposal
from handrail.plant.loader import parse_plant
from handrail.policy.rules.grants import build_fixed_steps
from tests.support.control_harness import NOON, ControlHarness, summarize_verdict

FANS = [f"fan-{index}" for index in range(40)]


def build_plant(lines, *, ordered=False, **policy):
    actions = {
        f"set_{point}": {"sets": point, "min": 0, "max": 100, "auto": {"max_step": 10}}
        for point in ("speed", "damper")
    }
    points = {"speed": {"type": "integer"}, "damper": {"type": "integer"}}
    run = [{"device": device, "action": action, "value": 30} for device, action in lines]
    return json.dumps(
        {
            "timezone": "Europe/Madrid",
            "policy": policy,
            "kinds": {"fan": {"points": points, "actions": actions}},
            "devices": {fan: {"kind": "fan", "topic": f"p/{fan}"} for fan in FANS},
            "schedules": {"setback": {"cron": "0 12 * * *", "ordered": ordered, "run": run}},
        }
    )


def build_control_harness(
    lines=tuple((fan, "set_speed") for fan in FANS), *, silent=(), **options
) -> ControlHarness:
    state = {fan: {"speed": 50, "damper": 50} for fan in FANS if fan not in silent}
    return ControlHarness(build_plant(lines, **options), state=state)


def run_schedule(control_harness: ControlHarness, **options):
    trigger = Trigger("schedule", "setback", due_at=NOON)
    steps = tuple(
        build_fixed_steps(control_harness.plant, control_harness.plant.schedules["setback"], trigger)
    )
    call = DirectProposal(
        correlation_id=control_harness.generate_id(), requester=trigger.principal, steps=steps, **options
    )
    control_harness.control.handle_direct_proposal(call, "watch")
    return control_harness.ledger.list_request_commands(call.correlation_id)


def list_approval_requests(control_harness: ControlHarness):
    return [
        (m.device, m.action) for m in control_harness.publisher.messages if isinstance(m, ApprovalRequest)
    ]


def test_missing_reading_requires_approval_only_for_its_line():
    control_harness = build_control_harness(silent=["fan-7"])
    commands = run_schedule(
        control_harness, ordered=True
    )  # Only the plant file says whether they are ordered.
    assert (len(control_harness.sent), list_approval_requests(control_harness)) == (
        39,
        [("fan-7", "set_speed")],
    )
    assert summarize_verdict(commands[7]) == ("needs_approval", "unknown_present")
    control_harness.decide_command(commands[7])
    assert len(control_harness.sent) == 40
    assert replay_proposals(control_harness.plant, control_harness.ledger.iterate_entries()).changed == []


@pytest.mark.parametrize("restart", [False, True])
def test_run_does_not_count_toward_auto_rate(restart):
    control_harness = build_control_harness()
    for command in run_schedule(control_harness):
        control_harness.ack_command(command)
    if restart:
        control_harness.restart_control()
    assert summarize_verdict(control_harness.propose_command("fan-0", 55, "set_damper")) == ("auto",)


def test_rate_limit_rejects_only_its_own_line():
    control_harness = build_control_harness()
    for _ in range(10):
        control_harness.apply_command("fan-3", 50)
    commands = run_schedule(control_harness)
    assert (summarize_verdict(commands[3]), len(control_harness.sent)) == (("rejected", "rate"), 10 + 39)


def test_max_pending_rejects_only_the_lines_that_need_approval():
    control_harness = build_control_harness(silent=["fan-7"], max_pending=0)
    assert (summarize_verdict(run_schedule(control_harness)[7]), len(control_harness.sent)) == (
        ("rejected", "max_pending"),
        39,
    )


def test_ordered_run_ignores_auto_rate_and_stops_at_refusal():
    control_harness = build_control_harness(ordered=True, auto_rate={"commands": 1, "per": "10m"})
    first, second, third, *_ = run_schedule(control_harness)
    assert control_harness.sent == [("fan-0", 30)]
    control_harness.ack_command(first)
    control_harness.ack_command(second, "device_busy")
    assert (len(control_harness.sent), control_harness.reload_command(third).outcome) == (2, "blocked")


def test_ordered_run_needs_approval_atomically():
    control_harness = build_control_harness(ordered=True, silent=["fan-7"])
    assert ({command.outcome for command in run_schedule(control_harness)}, control_harness.sent) == (
        {"pending"},
        [],
    )


def test_line_that_needs_approval_at_dispatch_becomes_pending():
    control_harness = build_control_harness([("fan-0", "set_speed"), ("fan-0", "set_damper")])
    _, second = run_schedule(control_harness)
    control_harness.advance_time(6)
    assert summarize_verdict(control_harness.reload_command(second)) == ("needs_approval", "last_unconfirmed")
    assert list_approval_requests(control_harness) == [("fan-0", "set_damper")]
    assert control_harness.decide_command(second).outcome == "unconfirmed"


def test_ordered_lines_after_pending_line_become_pending():
    control_harness = build_control_harness([(fan, "set_speed") for fan in FANS[:3]], ordered=True)
    first, second, _ = run_schedule(control_harness)
    control_harness.report_state("fan-1", speed=None)
    control_harness.ack_command(first)
    control_harness.advance_time(300)
    assert list_approval_requests(control_harness) == [("fan-1", "set_speed"), ("fan-2", "set_speed")]
    control_harness.ack_command(control_harness.decide_command(second))
    assert [device for device, _ in control_harness.sent] == FANS[:3]


def test_entry_without_rules_version_is_replayed_with_version_1_rules():
    control_harness = build_control_harness()
    run_schedule(control_harness)
    entries = [
        e._replace(detail=e.detail.replace(',"rules_version":2', ""))
        for e in control_harness.ledger.iterate_entries()
    ]
    changed = replay_proposals(
        parse_plant(build_plant([(fan, "set_speed") for fan in FANS])), entries
    ).changed
    assert [(d.decision, "30 automatic commands" in d.reason) for d in changed] == [
        ("needs_approval", True)
    ] * 40
