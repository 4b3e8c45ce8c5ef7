"""`handrail check` on automations."""

import json

from typer.testing import CliRunner

from handrail.cli.app import build_app
from handrail.cli.init import read_example_plant

PLANT = """\
kinds:
  fan:
    points: {speed: {type: integer}}
    actions:
      set_speed: {sets: speed, min: 0, max: 100, require: value < 50}
devices:
  fan-1: {kind: fan, topic: air/fan-1}
schedules:
  morning:
    cron: 0 7 * * *
    run:
      - {device: fan-1, action: set_speed, value: 80}
"""


def run_check(directory, source, *options):
    (directory / "plant.yaml").write_text(source, encoding="utf-8")
    return CliRunner().invoke(build_app("check"), ["check", "--site", str(directory), *options])


def test_check_fails_on_an_automation_that_can_never_run_and_names_its_line(tmp_path):
    result = run_check(tmp_path, PLANT)
    assert result.exit_code == 1
    assert "plant.yaml:12: The schedule morning can never send fan-1 set_speed" in result.output
    report = json.loads(run_check(tmp_path, PLANT, "--json").stdout)
    assert not report["ok"]
    assert [error["path"] for error in report["infeasible_automations"]] == [
        ["schedules", "morning", "run", 0]
    ]


def test_check_accepts_the_example_plant(tmp_path):
    assert run_check(tmp_path, read_example_plant()).exit_code == 0


def test_check_warns_of_an_automation_that_always_needs_approval(tmp_path):
    alarms = "    alarms: {offline: {run: {action: set_speed, value: 0}}}\ndevices:"
    result = run_check(tmp_path, PLANT.replace("value: 80", "value: 40").replace("devices:", alarms))
    assert result.exit_code == 0
    assert "plant.yaml:6: warning: set_speed always needs approval" in result.output
