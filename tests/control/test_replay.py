import json

import pytest
from typer.testing import CliRunner

from handrail.cli.app import build_app
from handrail.cli.audit import open_ledger
from handrail.control.replay import ReplayResult, replay_proposals
from handrail.errors import HandrailError
from handrail.plant.site import Site
from tests.support.control_harness import PLANT, ControlHarness, build_gate

SMALLER_STEPS = PLANT.replace("max_step: 10", "max_step: 4")
NEW_INTERLOCK = PLANT.replace("max: 90,", "max: 90, require: \"device('valve-1').open\",")


def replay_ledger(control_harness: ControlHarness, plant=PLANT) -> ReplayResult:
    return replay_proposals(build_gate(plant).plant, control_harness.ledger.iterate_entries())


def list_changed_verdicts(control_harness: ControlHarness, plant):
    return [
        (difference.command.value, difference.command.decision, difference.decision)
        for difference in replay_ledger(control_harness, plant).changed
    ]


def test_replay_with_same_plant_changes_no_verdict():
    control_harness = ControlHarness()
    for value in (60, 70, 80, 85, 50, 95, float("nan")):  # Into the drift budget, the rate and the range.
        control_harness.apply_command("ahu-1", value)
    control_harness.set_paused("ahu-2")
    control_harness.propose_command("ahu-2", 55)
    control_harness.set_paused("ahu-2", paused=False)
    control_harness.propose_command("ahu-2", 55)
    control_harness.set_paused(None)
    control_harness.restart_control()
    control_harness.submit_agent_proposal(
        "Set the fan of ahu-3 to 55", control_harness.build_step("ahu-3", 55)
    )
    control_harness.propose_command("ahu-3", 55, dry_run=True)
    result = replay_ledger(control_harness)
    assert (result.verdict_count, result.changed, result.unknown) == (10, [], [])


def test_replay_lists_stricter_and_looser_verdicts():
    control_harness = ControlHarness()
    for device, value in (("ahu-1", 53), ("ahu-2", 58), ("ahu-3", 70)):
        control_harness.propose_command(device, value)
    assert list_changed_verdicts(control_harness, SMALLER_STEPS) == [(58, "auto", "needs_approval")]
    assert list_changed_verdicts(control_harness, PLANT.replace("max_step: 10", "max_step: 20")) == [
        (70, "needs_approval", "auto")
    ]


def test_replay_with_lower_rate_limit_counts_sent_commands():
    control_harness = ControlHarness()
    for value in (51, 52, 53):
        control_harness.apply_command("ahu-1", value)
    assert list_changed_verdicts(control_harness, PLANT.replace("commands: 4", "commands: 2")) == [
        (53, "auto", "rejected")
    ]


def test_replay_with_shorter_stale_after_marks_readings_stale():
    control_harness = ControlHarness()
    control_harness.advance_time(120, silent=["ahu-1"])
    control_harness.propose_command("ahu-1", 55)
    stricter = PLANT.replace("max_pending: 3", "max_pending: 3, stale_after: 1m")
    assert list_changed_verdicts(control_harness, stricter) == [(55, "auto", "needs_approval")]


def test_replay_ignores_renamed_parameter():
    control_harness = ControlHarness()
    control_harness.propose_command("ahu-1", 55)
    assert (
        list_changed_verdicts(control_harness, PLANT.replace("parameter: speed_pct", "parameter: percent"))
        == []
    )


@pytest.mark.parametrize(
    ("plant", "device", "value", "missing"),
    [
        (NEW_INTERLOCK, "ahu-1", 55, "valve-1 open"),
        (PLANT.replace("remote", "distant"), "boiler-1", 65, "boiler-1 mode"),
    ],
)
def test_replay_reports_unknown_verdict_for_unrecorded_reading(plant, device, value, missing):
    control_harness = ControlHarness()
    control_harness.propose_command(device, value)
    result = replay_ledger(control_harness, plant)
    assert (
        result.changed,
        [(difference.decision, difference.unrecorded) for difference in result.unknown],
    ) == (
        [],
        [(None, (missing,))],
    )


def test_replay_error_names_undecodable_entry():
    control_harness = ControlHarness()
    control_harness.propose_command("ahu-1", 55)
    entries = [
        e._replace(detail="{}") if e.kind == "proposal" else e
        for e in control_harness.ledger.iterate_entries()
    ]
    with pytest.raises(HandrailError, match="Entry 2 "):
        replay_proposals(control_harness.plant, entries)


def test_replay_command_prints_text_and_json(tmp_path):
    def run_replay(plant, *options):
        (tmp_path / "other.yaml").write_text(plant)
        arguments = ["audit", "replay", "--site", str(tmp_path), "--plant", str(tmp_path / "other.yaml")]
        return CliRunner().invoke(build_app("audit"), [*arguments, *options], catch_exceptions=False).stdout

    (tmp_path / "plant.yaml").write_text(PLANT)
    command = ControlHarness(ledger=open_ledger(Site(tmp_path))).propose_command("ahu-1", 58)
    assert run_replay(PLANT) == "Verdicts on record: 1. Would change: 0.\n"
    assert "ahu-1 set_fan_speed 58: auto -> needs_approval\n  A change of 8 %" in run_replay(SMALLER_STEPS)
    assert "needs a reading that was not recorded: valve-1 open" in run_replay(NEW_INTERLOCK)
    (changed,) = json.loads(run_replay(SMALLER_STEPS, "--json"))["changed"]
    assert (changed["id"], changed["decision"], changed["recorded"]["plant"]) == (
        command.id,
        "needs_approval",
        "v1",
    )
