"""No undo, unrelated cancellation or transient reading makes a temporary value permanent."""

import pytest

from handrail.domain.commands import Command
from handrail.i18n.text import LocalizedText
from handrail.plant.timing import ChangeTiming
from handrail.store.reverts import list_overdue_reverts
from handrail.tools.undo import build_undo_steps
from tests.support.control_harness import REQUESTER, ControlHarness

DURATION_S = 600
TEMPORARY = ChangeTiming(duration_s=DURATION_S)


@pytest.fixture
def harness() -> ControlHarness:
    return ControlHarness()


def apply_change(harness: ControlHarness, device, value, duration_s=None) -> list[Command]:
    """Returns the applied change, followed by its revert if `duration_s` is set."""
    step = harness.build_step(device, value)
    change, *_ = harness.submit_steps(step, timing=ChangeTiming(duration_s=duration_s))
    if change.outcome == "pending":
        change = harness.decide_command(change)
    assert harness.ack_command(change).outcome == "applied"
    return harness.ledger.list_request_commands(change.request_id)


def list_undo_values(harness: ControlHarness, commands):
    return [step.value for step in build_undo_steps(harness.plant, harness, commands)]


@pytest.mark.parametrize("is_revert_overdue", [False, True])
@pytest.mark.parametrize(("value", "duration_s"), [(True, 1200), (False, None), (True, None)])
def test_undo_to_temporary_value_is_refused(harness: ControlHarness, value, duration_s, is_revert_overdue):
    apply_change(harness, "pump-1", True, DURATION_S)
    harness.set_paused("pump-1")
    harness.advance_time(DURATION_S if is_revert_overdue else 100)
    harness.set_paused("pump-1", paused=False)
    refusal = build_undo_steps(harness.plant, harness, apply_change(harness, "pump-1", value, duration_s))
    assert isinstance(refusal, LocalizedText)
    assert "pump-1 running (on) was temporary" in refusal.en
    assert "era temporal" in refusal.es


def test_undo_of_temporary_change_restores_permanent_value(harness: ControlHarness):
    assert list_undo_values(harness, apply_change(harness, "ahu-1", 55, DURATION_S)) == [50]


def test_undo_restores_value_whose_revert_was_cancelled(harness: ControlHarness):
    _, revert = apply_change(harness, "ahu-1", 55, DURATION_S)
    harness.decide_command(revert, "cancel", by=REQUESTER)
    assert list_undo_values(harness, apply_change(harness, "ahu-1", 58)) == [55]


@pytest.mark.parametrize("cancelled_index", [0, 1])
def test_cancelling_one_revert_keeps_reverts_of_other_sent_changes(harness: ControlHarness, cancelled_index):
    steps = harness.build_step("ahu-1", 55), harness.build_step("pump-1", True)
    fan_change, pump_change, *reverts = harness.submit_steps(*steps, timing=TEMPORARY)
    harness.ack_command(fan_change)
    harness.ack_command(pump_change)
    cancelled = harness.decide_command(reverts.pop(cancelled_index), "cancel", by=REQUESTER)
    harness.advance_time(DURATION_S)
    assert (cancelled.outcome, harness.sent[2:]) == ("cancelled", [(reverts[0].device, reverts[0].value)])


def test_cancelling_revert_of_unsent_step_keeps_revert_of_sent_step(harness: ControlHarness):
    steps = harness.build_step("ahu-1", 55), harness.build_step("ahu-2", 55)
    first_change, _, _, second_revert = harness.submit_steps(*steps, ordered=True, timing=TEMPORARY)
    harness.decide_command(second_revert, "cancel", by=REQUESTER)
    harness.ack_command(first_change)
    harness.advance_time(DURATION_S)
    assert harness.sent == [("ahu-1", 55), ("ahu-1", 50)]


def test_transient_reading_does_not_supersede_revert(harness: ControlHarness):
    apply_change(harness, "pump-1", True, DURATION_S)
    harness.advance_time(400)
    harness.report_state("pump-1", running=False)
    harness.advance_time(0.5)
    harness.report_state("pump-1", running=True)
    harness.advance_time(199.5)
    assert harness.sent == [("pump-1", True), ("pump-1", False)]


def test_manual_adjustment_supersedes_revert_when_due(harness: ControlHarness):
    _, revert = apply_change(harness, "ahu-1", 55, DURATION_S)
    harness.report_state("ahu-1", fan_speed_pct=70)
    harness.advance_time(DURATION_S - 1)
    assert harness.reload_command(revert).outcome == "scheduled"
    harness.advance_time(1)
    assert (harness.reload_command(revert).outcome, len(harness.sent)) == ("superseded", 1)


def test_applied_command_supersedes_revert_immediately(harness: ControlHarness):
    _, revert = apply_change(harness, "ahu-1", 55, DURATION_S)
    apply_change(harness, "ahu-1", 58)
    assert harness.reload_command(revert).outcome == "superseded"


def test_change_after_manual_adjustment_restores_adjusted_value(harness: ControlHarness):
    apply_change(harness, "ahu-1", 55, DURATION_S)
    harness.report_state("ahu-1", fan_speed_pct=70)
    harness.advance_time(10)
    change, revert = apply_change(harness, "ahu-1", 75, DURATION_S)
    assert (revert.value, list_undo_values(harness, [change])) == (70, [70])


def test_unexpected_value_makes_revert_overdue_at_due_time(harness: ControlHarness):
    change, _ = harness.submit_steps(harness.build_step("ahu-1", 58), timing=TEMPORARY)
    harness.report_state("ahu-1", fan_speed_pct=56)
    harness.ack_command(change, report=False)
    harness.advance_time(DURATION_S)
    (overdue,) = list_overdue_reverts(harness.ledger, harness.now)
    assert "neither the temporary value nor the earlier one" in overdue.cause.en
