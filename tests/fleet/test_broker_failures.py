"""Subscription rejections and stalls that Mosquitto cannot be made to produce."""

import pytest

from handrail.fleet.diagnostics import run_live_diagnostics
from handrail.mqtt import connection
from handrail.mqtt.session import MqttSession
from tests.fleet.harness import create_empty_site
from tests.mqtt.test_broker_edge_cases import FakeBroker
from tests.support.mqtt import RecordingClient, wait_until


async def test_diagnostics_report_rejected_subscription(tmp_path):
    kinds, devices = {"k": {"points": {"on": {"type": "boolean"}}}}, {"d": {"kind": "k", "topic": "a"}}
    async with FakeBroker(suback_codes=b"\x80") as broker:
        findings = await run_live_diagnostics(
            create_empty_site(tmp_path, broker.url, kinds=kinds, devices=devices), 0
        )
    (refusal,) = (finding for finding in findings if finding.kind == "subscription")
    assert (refusal.level, "a/state" in refusal.text) == ("fault", True)


async def test_large_fleet_subscribes_to_exact_topics_when_wildcards_are_rejected(
    tmp_path, mosquitto, monkeypatch
):
    subscribe = MqttSession.subscribe

    async def subscribe_without_wildcards(session, filters):
        return [topic for topic, _ in filters if "+" in topic] or await subscribe(session, filters)

    monkeypatch.setattr(MqttSession, "subscribe", subscribe_without_wildcards)
    peer = RecordingClient(mosquitto.url, tmp_path)
    peer.add_bulk_subscriptions(
        [f"site/d{number}" for number in range(connection.MAX_EXACT_TOPICS + 1)], qos=0
    )
    async with peer:
        peer.publish_payload("site/d1000", b"1")
        await wait_until(lambda: peer.list_payloads("site/d1000"))
        assert peer.refused_filters == []


@pytest.mark.parametrize("is_stalled", [True, False])
async def test_qos_0_command_causes_reconnect_only_if_broker_stalls(tmp_path, is_stalled):
    async with FakeBroker() as broker, RecordingClient(broker.url, tmp_path, protocol="3.1.1") as peer:
        if is_stalled:
            broker.writers[0].transport.pause_reading()
        peer.publish_payload("set", b"ON", qos=0, expires_in=0.1 if is_stalled else 10, never_late=True)
        await wait_until(lambda: not peer._deadline_tasks and peer.ready.is_set() and peer.is_connected)
        assert (len(broker.writers), len(broker.published)) == ((2, 0) if is_stalled else (1, 1))
