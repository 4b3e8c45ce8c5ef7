"""Safety rule 9: messages never report an outcome that did not occur."""

import msgspec
import pytest

from handrail.domain.alarms import Alarm, AlarmEvent, AlarmState
from handrail.domain.commands import Command, Decision
from handrail.formatting.alarms import format_alarm_event
from handrail.formatting.commands import describe_command, format_past_command
from handrail.i18n.text import LocalizedText
from handrail.plant.readings import Quality, Reading
from handrail.plant.timing import ChangeTiming
from tests.support.control_harness import NOON, PLANT, REQUESTER, ControlHarness, build_gate

PARSED_PLANT = build_gate(PLANT).plant
CHANGE_TEXT = "ahu-1 fan_speed_pct 50 % → 55 %"
APPLIED_TEXT = f"Applied: {CHANGE_TEXT}, confirmed by the device."


def build_command(outcome="applied", **overrides) -> Command:
    default_command = Command(
        id="1", device="ahu-1", action="set_fan_speed", point="fan_speed_pct", value=55,
        before=Reading(50, 1, Quality.GOOD), decision=Decision.AUTO, reason="", outcome=outcome,
        requester=REQUESTER, created_at=NOON,
    )  # fmt: skip
    return msgspec.structs.replace(default_command, **overrides)


@pytest.mark.parametrize(
    ("overrides", "dry_run", "start"),
    [
        ({"outcome": "queued"}, True, "Would be sent automatically"),
        ({"outcome": "scheduled", "due_at": NOON}, True, "Would be scheduled for 2027-03-10 12:00"),
        ({"due_at": NOON, "decision": Decision.NEEDS_APPROVAL}, True, "Would need approval"),
        ({"outcome": "scheduled", "due_at": NOON}, False, "Scheduled for 2027-03-10 12:00, not sent yet"),
        (
            {"outcome": "scheduled", "due_at": NOON, "is_revert": True},
            False,
            "Scheduled for 2027-03-10 12:00, if",
        ),
        ({"outcome": "blocked", "due_at": NOON, "is_revert": True}, False, "Blocked, not sent"),
    ],
)
def test_command_description_matches_outcome(overrides, dry_run, start):
    assert describe_command(PARSED_PLANT, build_command(**overrides), "en", dry_run=dry_run).startswith(start)


def test_rejection_without_value_names_device_and_action():
    assert describe_command(PARSED_PLANT, build_command(None, value=None, before=None), "en") == (
        "Rejected, not sent: ahu-1 set_fan_speed."
    )


def test_description_mentions_late_ack():
    assert (
        describe_command(PARSED_PLANT, build_command(late=True), "en")
        == f"{APPLIED_TEXT} The device answered late."
    )


def test_description_omits_stale_reading():
    assert "50" not in describe_command(
        PARSED_PLANT, build_command(before=Reading(50, 900, Quality.STALE)), "en"
    )


def test_command_history_quotes_request_text():
    past = build_command(request_text="Fan to 55", model_reason="It is an emergency")
    assert (
        format_past_command(PARSED_PLANT, past, "en")
        == f"2027-03-10 12:00: asker asked, “Fan to 55”. {APPLIED_TEXT}"
    )


@pytest.mark.parametrize(("outcome", "sent_at"), [("applied", NOON), ("denied", None)])
def test_command_history_names_approver_only_if_approved(outcome, sent_at):
    past = build_command(outcome, decision=Decision.NEEDS_APPROVAL, decided_by="ana", sent_at=sent_at)
    assert ("ana approved." in format_past_command(PARSED_PLANT, past, "en")) == (outcome == "applied")


@pytest.mark.parametrize(
    ("event", "is_active", "start"),
    [
        (AlarmEvent.RAISED, True, "Alarm (id"),
        (AlarmEvent.RAISED, False, "Alarm, already over"),
        (AlarmEvent.CLEARED, False, "Cleared"),
    ],
)
def test_alarm_is_described_as_over_only_when_inactive(event, is_active, start):
    alarm = Alarm(
        id="a",
        name="hot",
        device="ahu-1",
        state=AlarmState.ACTIVE,
        priority="high",
        text=LocalizedText.from_string("Hot."),
        is_condition_active=is_active, raised_at=0, changed_at=0,
    )  # fmt: skip
    assert format_alarm_event(alarm, event, "en").startswith(start)


@pytest.mark.parametrize(
    ("step", "options", "language", "expected"),
    [
        (
            ("ahu-3", 40),
            {},
            "en",
            "To confirm, not sent yet: ahu-3 (Hall) fan speed 50 % → 40 % (id 00000002).",
        ),
        (
            ("valve-1", False),
            {"used_points": (("ahu-1", "fan_speed_pct"), ("ahu-1", "supply_temp_c"))},
            "en",
            "To confirm, not sent yet: valve-1 open → closed (id 00000002). "
            "Based on: ahu-1 fan speed 50 %; ahu-1 supply temp with no good reading.",
        ),
        (
            ("ahu-3", 80),
            {"timing": ChangeTiming(at=NOON + 3600, duration_s=5400)},
            "en",
            "To confirm, not sent yet: ahu-3 (Hall) fan speed 50 % → 80 % at 2027-03-10 13:00 for 1 h 30 min "
            "(id 00000002). It also needs approval: "
            "A change of 30 % is more than the 10 % allowed automatically.",
        ),
        (
            ("ahu-3", 40),
            {"timing": ChangeTiming(duration_s=600), "used_points": (("valve-1", "open"),)},
            "es",
            "Por confirmar, aún no se envía: ahu-3 (Hall) fan speed 50 % → 40 % durante 10 min "
            "(id 00000002). Según: valve-1 abierta.",
        ),
    ],
)
def test_read_back_states_the_change_its_timing_and_its_basis(step, options, language, expected):
    control_harness = ControlHarness()
    proposed = control_harness.submit_agent_proposal(
        "A message.", control_harness.build_step(*step), **options
    )[0]
    assert describe_command(PARSED_PLANT, proposed, language) == expected


def test_dry_run_distinguishes_confirmation_from_approval():
    preview = build_command(
        None, decision=Decision.NEEDS_APPROVAL, awaits_confirmation=True, confirmation_only=True
    )
    assert (
        describe_command(PARSED_PLANT, preview, "en", dry_run=True)
        == f"Would be read back for confirmation: {CHANGE_TEXT}."
    )


def test_read_back_handles_device_removed_from_plant_file():
    proposed = build_command("pending", device="ahu-9", awaits_confirmation=True)
    assert (
        describe_command(PARSED_PLANT, proposed, "en")
        == "To confirm, not sent yet: ahu-9 set_fan_speed 55 (id 1)."
    )
