"""Tests the MCP server through the official SDK's client."""

import asyncio
import contextlib
import getpass
import json
import socket
import sys

import httpx2
import pytest
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.exceptions import MCPError

from handrail.client import Client as ConsoleClient
from handrail.mcp_server.server import serve_http
from handrail.mcp_server.tools import call_tool
from tests.support.system import SystemHarness, build_fan_call, wait_until


async def call_mcp_tool(client, name, arguments):
    return (await client.call_tool(name, arguments)).structured_content


@pytest.fixture
async def system(tmp_path, mosquitto):
    async with SystemHarness(tmp_path / "site", mosquitto, roles=["control", "watch", "console"]) as running:
        yield running


def create_stdio_client(system):
    arguments = ["-m", "handrail", "mcp", "--site", str(system.site.directory)]
    return Client(StdioServerParameters(command=sys.executable, args=arguments))


async def test_read_calls_are_in_the_audit_log_even_if_control_was_down(system):
    async def get_recorded_lines():
        request_traces = (await system.get("audit", person=getpass.getuser()))["stories"]
        return [entry["line"] for trace in request_traces for entry in trace["entries"]][::-1]

    async def is_complete():
        return len(await get_recorded_lines()) == len(calls)

    calls = [
        ("get_device_state", {"device_id": "ahu-3"}),
        ("get_command", {"id": "none"}),
        ("get_alarms", {}),
    ]
    client = ConsoleClient.for_site(system.site.directory)
    await asyncio.to_thread(call_tool, client, *calls[0])
    await wait_until(get_recorded_lines)
    await system.stop_role("control")
    await wait_until(lambda: is_control_down(system))
    for name, arguments in calls[1:]:
        await asyncio.to_thread(call_tool, client, name, arguments)
    await system.start_role("control")
    await wait_until(is_complete)
    assert await get_recorded_lines() == [
        f"{getpass.getuser()} (MCP): {name} {json.dumps(arguments, separators=(',', ':'))}"
        for name, arguments in calls
    ]


async def is_control_down(system):
    return not (await system.http.get("health")).json()["control"]


async def test_stdio_server_serves_reads_and_requires_approval_for_writes(system):
    async with create_stdio_client(system) as client:
        tools = {tool.name: tool for tool in (await client.list_tools()).tools}
        writes = {name for name, tool in tools.items() if not tool.annotations.read_only_hint}
        assert writes == {"set_fan_speed", "set_flow_setpoint", "propose_changes"}
        assert writes == {name for name, tool in tools.items() if tool.annotations.destructive_hint}
        assert tools["set_fan_speed"].input_schema["properties"]["speed_pct"]["maximum"] == 90

        state = await call_mcp_tool(client, "get_device_state", {"device_id": "ahu-3"})
        assert state["readings"]["fan_speed_pct"]["value"] == 50
        assert [
            d["device_id"]
            for d in (await call_mcp_tool(client, "get_devices", {"words": "BIG unit"}))["devices"]
        ] == ["ahu-3"]

        command = await call_mcp_tool(client, *build_fan_call("ahu-3", 55))
        assert (command["outcome"], "MCP" in command["reason"], system.received) == ("pending", True, [])
        for invalid_call in (
            build_fan_call("ahu-3", 150),
            build_fan_call("ahu-9", 50),
            build_fan_call("ahu-1", "55"),
            ("approve", {"id": command["id"]}),
        ):
            result = await client.call_tool(*invalid_call)
            assert (result.is_error, result.structured_content["decision"]) == (True, "rejected")

        await system.decide_command(command)
        assert (await call_mcp_tool(client, "get_command", {"id": command["id"]}))["outcome"] == "applied"
        assert "55" in json.dumps(await call_mcp_tool(client, "get_past_commands", {"mine": True}))
        history = {"device_id": "ahu-3", "metric": "fan_speed_pct", "minutes": 5}

        async def is_recorded():
            return (await call_mcp_tool(client, "get_recent_readings", history)).get("last", {}).get(
                "value"
            ) == 55

        await wait_until(is_recorded)
    assert system.received == [("ahu-3", 55)]


async def test_get_alarms_lists_active_alarms_and_fails_while_watch_is_down(tmp_path, mosquitto):
    devices = {"ahu-3": {"alarms": {"fast": {"point": "fan_speed_pct", "above": 40}}}}
    async with (
        SystemHarness(tmp_path / "site", mosquitto, roles=["console", "watch"], devices=devices) as system,
        start_http_server(system) as url,
        httpx2.AsyncClient(
            headers={"Authorization": system.http.headers["Authorization"]}, trust_env=False
        ) as http,
        Client(streamable_http_client(url, http_client=http)) as client,
    ):
        hints = {tool.name: tool.annotations for tool in (await client.list_tools()).tools}["get_alarms"]
        assert (hints.read_only_hint, hints.destructive_hint) == (True, False)

        async def get_active_alarms(*devices):
            result = await call_mcp_tool(client, "get_alarms", {"device_ids": list(devices)})
            return [(row["device_id"], row["name"], row["state"]) for row in result["most_pressing"]]

        assert (
            await wait_until(get_active_alarms)
            == await get_active_alarms("ahu-1", "ahu-3")
            == [("ahu-3", "fast", "active")]
        )
        assert await get_active_alarms("ahu-1") == []
        assert (await client.call_tool("get_alarms", {"device_ids": ["ahu-9"]})).is_error

        await system.stop_role("watch")

        async def get_error():
            return (await call_mcp_tool(client, "get_alarms", {})).get("error")

        assert "watch" in (await wait_until(get_error)).lower()


@contextlib.asynccontextmanager
async def start_http_server(system):
    listener = socket.create_server(("127.0.0.1", 0))
    task = asyncio.create_task(serve_http(lambda: system.site.console_url, listener))
    yield f"http://127.0.0.1:{listener.getsockname()[1]}/mcp"
    task.cancel()


async def test_http_server_requires_token_and_auto_approves_for_listed_operator(tmp_path, mosquitto):
    mcp_settings = {"automatic": [getpass.getuser()]}
    async with (
        SystemHarness(tmp_path / "site", mosquitto, roles=["control", "console"], mcp=mcp_settings) as system,
        start_http_server(system) as url,
    ):
        token = {"Authorization": system.http.headers["Authorization"]}
        async with httpx2.AsyncClient(trust_env=False) as http:
            for headers, status in (
                ({}, 401),
                ({"Authorization": "Bearer no"}, 401),
                (token | {"Origin": "http://a.example"}, 403),
            ):
                assert (await http.post(url, json={}, headers=headers)).status_code == status
        async with (
            httpx2.AsyncClient(headers=token, trust_env=False) as http,
            Client(streamable_http_client(url, http_client=http)) as client,
        ):
            assert (await call_mcp_tool(client, *build_fan_call("ahu-3", 55)))["outcome"] == "applied"
            assert (await call_mcp_tool(client, *build_fan_call("ahu-3", 85)))["outcome"] == "pending"


async def test_propose_changes_is_an_error_only_if_every_real_change_is_rejected(system):
    async def propose_speeds(*speeds, **options):
        changes = [
            {"device_id": f"ahu-{number}", "action": "set_fan_speed", "value": speed}
            for number, speed in enumerate(speeds, 1)
        ]
        result = await client.call_tool("propose_changes", {"changes": changes, "reason": "Test.", **options})
        return result.is_error, result.structured_content

    async with create_stdio_client(system) as client:
        is_error, preview = await propose_speeds(150, dry_run=True)
        assert (is_error, preview["commands"][0]["decision"]) == (False, "rejected")
        assert not {"id", "outcome"} & preview["commands"][0].keys()

        is_error, partial = await propose_speeds(55, 150)
        assert (is_error, [command["outcome"] for command in partial["commands"]]) == (
            False,
            ["pending", None],
        )
        assert (await propose_speeds(150, 150))[0]

        is_error, invalid = await propose_speeds(55, at="soon")
        assert is_error
        assert invalid["error"].startswith("at: 'soon'")


async def test_listing_tools_reports_that_the_console_is_down(system):
    await system.stop_role("console")
    async with create_stdio_client(system) as client:
        with pytest.raises(MCPError, match="console"):
            await client.list_tools()
