"""Revalidation at dispatch: same unit, no larger step, and a requester who still has permission."""

import json

import pytest

from handrail.audit.formatting import format_entry
from handrail.console.auth.operators import Operator
from handrail.console.revocation import build_requester_reports
from handrail.control.replay import replay_proposals
from handrail.domain.principals import Principal
from handrail.formatting.commands import describe_command
from handrail.messaging.messages import ControlNotice
from handrail.plant.loader import parse_plant
from handrail.plant.timing import ChangeTiming
from tests.control.conftest import ControlProcessHarness
from tests.support.control_harness import NOON, PLANT, ControlHarness, summarize_verdict

IN_ONE_MINUTE = ChangeTiming(at=NOON + 60)
KPA_PLANT = PLANT.replace("degC, noise", "kPa, noise").replace("min: 45, max: 80", "min: 0, max: 80")
BAR_PLANT = KPA_PLANT.replace("kPa", "bar")
REDUCED_PRINCIPALS = [None, Principal("asker", "viewer"), Principal("asker", "operator", ("Hall",))]


def get_result(control_harness: ControlHarness, command):
    latest = control_harness.reload_command(command)
    return (latest.outcome, *(finding.rule for finding in latest.findings))


def count_notices(control_harness: ControlHarness):
    return sum(isinstance(message, ControlNotice) for message in control_harness.publisher.messages)


@pytest.mark.parametrize(
    ("device", "value", "current_value", "is_sent"),
    [
        ("ahu-1", 45, 90, False),
        ("ahu-1", 45, 54, True),  # Larger than approved, but automatic.
        ("ahu-1", 80, 49, False),
        ("ahu-1", 80, 60, True),
        ("boiler-1", 70, 55, False),
        ("boiler-1", 70, 59.9, True),  # Within the point's noise.
    ],
)
def test_approval_does_not_cover_larger_step(
    control_harness: ControlHarness, device, value, current_value, is_sent
):
    command = control_harness.decide_command(
        control_harness.propose_command(
            device, value, timing=ChangeTiming(at=NOON + 60, is_time_ambiguous=True)
        )
    )
    control_harness.report_state(device, **{command.point: current_value})
    control_harness.advance_time(60)
    assert control_harness.sent == [(device, value)] * is_sent
    assert is_sent or (get_result(control_harness, command), count_notices(control_harness)) == (
        ("blocked", "step_size"),
        1,
    )


def test_step_size_is_measured_from_previous_scheduled_value(control_harness: ControlHarness):
    down = control_harness.decide_command(control_harness.propose_command("ahu-1", 30, timing=IN_ONE_MINUTE))
    up = control_harness.propose_command("ahu-1", 50, timing=ChangeTiming(at=NOON + 3600))
    assert summarize_verdict(up) == ("needs_approval", "max_step", "timing")
    assert "By then it is scheduled to be at 30 %." in up.reason
    control_harness.decide_command(up)
    control_harness.advance_time(60)
    control_harness.ack_command(down)
    control_harness.advance_time(3540)
    assert control_harness.sent == [("ahu-1", 30), ("ahu-1", 50)]
    assert replay_proposals(parse_plant(PLANT), control_harness.ledger.iterate_entries()).changed == []


def test_unit_change_blocks_scheduled_command_and_keeps_recorded_unit():
    control_harness = ControlHarness(KPA_PLANT)
    command = control_harness.decide_command(
        control_harness.propose_command("boiler-1", 8, timing=IN_ONE_MINUTE)
    )
    control_harness.restart_control(BAR_PLANT)
    assert "It will be blocked." in describe_command(control_harness.plant, command, "en", with_warnings=True)
    control_harness.advance_time(60)
    assert (get_result(control_harness, command), control_harness.sent) == (("blocked", "plant_changed"), [])
    lines = [
        format_entry(control_harness.plant, e)
        for e in control_harness.ledger.iterate_entries()
        if e.kind in ("verdict", "outcome")
    ]
    assert len(lines) == 3
    assert all("60 kPa → 8 kPa" in line for line in lines)


def test_changed_unit_blocks_pending_command():
    control_harness = ControlHarness(KPA_PLANT)
    command = control_harness.propose_command("boiler-1", 8)
    control_harness.restart_control(BAR_PLANT)
    control_harness.decide_command(command)
    assert (get_result(control_harness, command), control_harness.sent) == (("blocked", "plant_changed"), [])


def test_unit_alias_does_not_block_scheduled_command(control_harness: ControlHarness):
    control_harness.propose_command("ahu-1", 45, timing=IN_ONE_MINUTE)
    control_harness.restart_control(PLANT.replace('unit: "%"', "unit: percent"))
    control_harness.advance_time(60)
    assert control_harness.sent == [("ahu-1", 45)]


def test_command_without_recorded_unit_gets_unit_at_next_start():
    control_harness = ControlHarness(KPA_PLANT)
    command = control_harness.decide_command(
        control_harness.propose_command("boiler-1", 8, timing=IN_ONE_MINUTE)
    )
    unit_of_work = control_harness.control.unit_of_work
    unit_of_work.run_transaction(lambda: unit_of_work.update_command(command, unit=None))
    control_harness.restart_control()
    control_harness.restart_control(BAR_PLANT)
    control_harness.advance_time(60)
    assert get_result(control_harness, command) == ("blocked", "plant_changed")


def test_replay_with_changed_unit_reports_unknown_verdict():
    control_harness = ControlHarness(KPA_PLANT)
    control_harness.propose_command("boiler-1", 8)
    result = replay_proposals(parse_plant(BAR_PLANT), control_harness.ledger.iterate_entries())
    assert (result.changed, len(result.unknown)) == ([], 1)


def test_self_approved_command_is_blocked_once_action_requires_second_person(control_harness: ControlHarness):
    approver = control_harness.operators["approver"]
    command = control_harness.decide_command(
        control_harness.propose_command("boiler-1", 70, by=approver, timing=IN_ONE_MINUTE), by=approver
    )
    control_harness.restart_control(PLANT.replace("step: 0.5,", "step: 0.5, second_person: true,"))
    control_harness.advance_time(60)
    assert get_result(control_harness, command) == ("blocked", "plant_changed")


@pytest.mark.parametrize("principal", REDUCED_PRINCIPALS, ids=["removed", "viewer", "other area"])
def test_requester_needs_permission_at_dispatch(control_harness: ControlHarness, principal):
    scheduled, pending = (
        control_harness.propose_command("ahu-1", 45, timing=IN_ONE_MINUTE),
        control_harness.propose_command("boiler-1", 70),
    )
    control_harness.operators["asker"] = principal
    control_harness.restart_control()
    control_harness.decide_command(pending)
    control_harness.advance_time(60)
    assert [get_result(control_harness, command) for command in (scheduled, pending)] == [
        ("blocked", "permission")
    ] * 2
    assert (control_harness.sent, count_notices(control_harness)) == ([], 1)


def test_reduced_areas_block_only_the_commands_outside_them(control_harness: ControlHarness):
    for device in ("ahu-1", "ahu-2"):
        control_harness.propose_command(device, 45, timing=IN_ONE_MINUTE)
    control_harness.operators["asker"] = REDUCED_PRINCIPALS[-1]
    control_harness.advance_time(60)
    assert control_harness.sent == [("ahu-2", 45)]


def test_outdated_operators_file_does_not_block_unlisted_requester(control_harness: ControlHarness):
    control_harness.propose_command("ahu-1", 45, by=Principal("newcomer", "operator"), timing=IN_ONE_MINUTE)
    control_harness.advance_time(60)
    assert control_harness.sent == [("ahu-1", 45)]


@pytest.mark.parametrize("is_reinstated", [False, True])
def test_console_reports_lost_permission_to_a_control_without_the_operators_file(
    control_harness: ControlHarness, is_reinstated
):
    def send_reports(operators):
        reports = build_requester_reports(
            control_harness.plant, operators, control_harness.ledger.list_open_commands()
        )
        for call in reports:
            control_harness.control.handle_decision(call)
        return len(reports)

    control_harness.operators.clear()
    command = control_harness.propose_command("ahu-1", 45, timing=IN_ONE_MINUTE)
    assert [send_reports({"asker": Operator(role="operator")}), send_reports({}), send_reports({})] == [
        0,
        1,
        0,
    ]
    assert "no longer has permission" in describe_command(
        control_harness.plant, control_harness.reload_command(command), "en", with_warnings=True
    )
    if is_reinstated:
        send_reports({"asker": Operator(role="operator")})
    control_harness.restart_control()
    control_harness.advance_time(60)
    assert control_harness.sent == [("ahu-1", 45)] * is_reinstated


@pytest.mark.parametrize("content", ['{"asker": {"role": "operator"}}', "{}", "{"])
def test_control_process_reads_the_operators_file_at_dispatch(process: ControlProcessHarness, content):
    operators_file = process.site.keys / "operators.json"
    operators_file.write_text(json.dumps({"asker": {"role": "operator"}}))
    process.start()
    process.propose_change("ahu-1", 45, timing=ChangeTiming(at=process.now + 10))
    operators_file.write_text(content)
    process.advance_time(10)
    assert process.sent_values == [45] * ("asker" in content)


def test_second_scheduled_command_without_a_reading_needs_approval(control_harness):
    control_harness.decide_command(control_harness.propose_command("ahu-1", 30, timing=IN_ONE_MINUTE))
    control_harness.report_state("ahu-1", fan_speed_pct=None)
    command = control_harness.propose_command("ahu-1", 35, timing=ChangeTiming(at=NOON + 3600))
    assert summarize_verdict(command)[:2] == ("needs_approval", "unknown_present")
