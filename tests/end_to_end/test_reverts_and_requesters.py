"""An overdue revert and a removed requester, through the command line and the real roles."""

import asyncio
import json

from typer.testing import CliRunner

from handrail.cli.app import build_app
from handrail.console.auth.operators import add_operator
from tests.support.mqtt import wait_until
from tests.support.system import SystemHarness

ROLES = ("control", "console")


async def run_cli(system, line):
    arguments = [*line.split(), "--site", str(system.site.directory)]
    result = await asyncio.to_thread(
        CliRunner().invoke, build_app(arguments[0]), arguments, catch_exceptions=False
    )
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout) if "--json" in arguments else " ".join(result.stdout.split())


async def test_revert_stopped_by_a_pause_is_sent_in_one_step(tmp_path, mosquitto):
    async with SystemHarness(tmp_path, mosquitto, roles=ROLES) as system:
        change = await run_cli(system, "propose ahu-3 set_fan_speed 55 --for 2s --json")
        await system.post("pause")
        revert = await system.wait_for_outcome(change["together"][0], "blocked")
        assert f"handrail revert {revert['id'][:8]}" in revert["summary"]
        await system.post("resume")
        output = await run_cli(system, f"revert {revert['id'][:8]}")
        assert output == "Applied: ahu-3 fan_speed_pct 55 % → 50 %, confirmed by the device."
        assert system.received == [("ahu-3", 55), ("ahu-3", 50)]
        assert not (await system.get(f"commands/{revert['id']}"))["outstanding"]


async def test_commands_of_a_removed_operator_are_listed_flagged_and_blocked(tmp_path, mosquitto):
    async with SystemHarness(tmp_path, mosquitto, roles=ROLES) as system:
        add_operator(system.site, "ana", "operator")
        client, proposal = system.create_client("ana"), {"device": "ahu-3", "action": "set_fan_speed"}
        pending = await asyncio.to_thread(client.post, "propose", **proposal, value=80)
        scheduled = await asyncio.to_thread(client.post, "schedules", **proposal, value=45, at="1h")
        assert await run_cli(system, "operators change ana --role approver") == "Changed ana."
        output = await run_cli(system, "operators remove ana")
        assert all(command["id"][:8] in output for command in (pending, scheduled))

        async def get_warnings():
            return (await system.get("approvals"))[0]["warnings"]

        assert "ana, who asked for it, no longer has permission" in (await wait_until(get_warnings))[0]
        assert "It will be blocked." in await run_cli(system, "schedules")
        decided = await system.decide_command(pending)
        assert (decided["outcome"], decided["rules"], system.received) == ("blocked", ["permission"], [])
