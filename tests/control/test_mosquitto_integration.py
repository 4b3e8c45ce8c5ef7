"""Control as a process on a broker."""

import asyncio
import json
import shutil

import pytest

from handrail.control.process import serve
from handrail.errors import HandrailError
from handrail.messaging.messages import ApprovalDecision
from handrail.messaging.signing import Signer
from handrail.plant.site import Site
from tests.support.mqtt import RecordingClient, wait_until

COMMAND_TOPIC, DECISION_TOPIC = "plant1/hvac/ahu-3/cmd", "agent/approvals/decision"


async def test_second_control_fails_to_start_from_same_or_copied_site(system, tmp_path):
    copy = shutil.copytree(system.site.directory, tmp_path / "copy", ignore=shutil.ignore_patterns("data"))
    for site_directory in (system.site.directory, copy):
        with pytest.raises(HandrailError, match="Another control"):
            await asyncio.wait_for(serve(Site(site_directory), lambda: None), 20)
    assert (await system.propose_command("ahu-3", "set_fan_speed", 55))["outcome"] == "applied"


async def test_published_command_is_absolute_timestamped_signed_and_not_retained(system, tmp_path):
    async with RecordingClient(system.mosquitto.url, tmp_path, COMMAND_TOPIC, "agent/audit") as peer:
        command = await system.propose_command("ahu-3", "set_fan_speed", 55)
        await wait_until(lambda: any(b'"ack"' in payload for payload in peer.list_payloads("agent/audit")))
    (sent,) = map(json.loads, peer.list_payloads(COMMAND_TOPIC))
    assert list(sent) == ["id", "action", "device", "value", "reason", "issuedAt", "expiresAt", "sig"]
    assert (sent["id"], sent["value"], round((sent["expiresAt"] - sent["issuedAt"]) / 1000)) == (
        command["id"],
        55,
        5,
    )
    (step_verdict,) = [
        entry for entry in map(json.loads, peer.list_payloads("agent/audit")) if entry["kind"] == "verdict"
    ]
    assert (step_verdict["decision"], step_verdict["command"]["id"]) == ("auto", command["id"])
    async with RecordingClient(system.mosquitto.url, tmp_path, COMMAND_TOPIC) as later:
        assert later.received_messages == []


async def test_decision_requires_valid_console_signature(system, tmp_path):
    command = await system.propose_command("ahu-3", "set_fan_speed", 85)
    now = command["created_at"]
    approve, reject = (
        ApprovalDecision(correlation_id=d, id=command["id"], decision=d, operator="x")
        for d in ("approve", "reject")
    )
    console, agent = Signer(system.site.keys, "console"), Signer(system.site.keys, "agent")
    async with RecordingClient(system.mosquitto.url, tmp_path) as peer:
        peer.publish_payload(
            DECISION_TOPIC, json.dumps({"id": command["id"], "decision": "approve", "operator": "x"}).encode()
        )
        peer.publish_payload(DECISION_TOPIC, agent.sign(DECISION_TOPIC, approve, now))
        peer.publish_payload(DECISION_TOPIC, console.sign(DECISION_TOPIC, approve, now - 120))
        peer.publish_payload(
            DECISION_TOPIC, console.sign(DECISION_TOPIC, reject, now).replace(b'"reject"', b'"approve"')
        )
        peer.publish_payload(DECISION_TOPIC, console.sign(DECISION_TOPIC, reject, now))
        await system.wait_for_outcome(command, "denied")
    assert system.received == []


async def test_foreign_command_is_reported(system, tmp_path):
    async with RecordingClient(system.mosquitto.url, tmp_path, "agent/notices") as peer:
        await system.propose_command("ahu-1", "set_fan_speed", 55)
        peer.publish_payload(COMMAND_TOPIC, b'{"id": "x", "action": "set_fan_speed", "value": 100}')
        notice = json.loads((await wait_until(lambda: peer.list_payloads("agent/notices")))[0])
    assert (notice["kind"], notice["device"]) == ("foreign_command", "ahu-3")


async def test_transient_value_change_supersedes_pending_command(system):
    command = await system.propose_command("ahu-3", "set_fan_speed", 85)
    system.simulator.set_values("ahu-3", fan_speed_pct=30)
    system.simulator.set_values("ahu-3", fan_speed_pct=50)
    assert "moved from 50 % to 30 %" in (await system.wait_for_outcome(command, "superseded"))["summary"]
