"""MqttConnection against a real Mosquitto."""

import asyncio
import random
import socket

import pytest
from paho.mqtt.enums import MQTTProtocolVersion

from handrail.mqtt.session import BrokerConfigurationError, BrokerUnreachableError
from tests.support.mosquitto import MosquittoBroker, find_free_port
from tests.support.mqtt import RecordingClient, run_in_background, wait_until

TRANSPORTS = {"mqtt": {}, "mqtts": {"tls": True}, "ws": {"websockets": True}}
TRANSPORTS["wss"] = {"tls": True, "websockets": True}


@pytest.fixture(params=TRANSPORTS)
def any_broker(request, tmp_path):
    with MosquittoBroker(tmp_path / "broker", **TRANSPORTS[request.param]) as broker:
        yield broker


async def test_messages_of_every_size_arrive_intact_and_in_order(any_broker, protocol, tmp_path):
    sizes = [0, 1, *range(115, 130), 16_372, 16_380, *[40] * 10]
    # Mosquitto takes seconds to forward a large message over a WebSocket.
    sizes.insert(5, 300_000 if any_broker.url.startswith("mqtt") else 70_000)
    payloads = [random.Random(size).randbytes(size) for size in sizes]
    async with RecordingClient(
        any_broker.url, tmp_path, "año/+", protocol=protocol, ca=any_broker.ca
    ) as peer:
        for qos in (0, 1):
            for payload in payloads:
                peer.publish_payload(f"año/{qos}", payload, qos=qos, expires_in=60)
            await wait_until(lambda qos=qos: len(peer.list_payloads(f"año/{qos}")) == len(payloads))
            assert peer.list_payloads(f"año/{qos}") == payloads


async def test_partial_write_does_not_corrupt_the_next_packet(any_broker, tmp_path):
    async with RecordingClient(any_broker.url, tmp_path, "small", ca=any_broker.ca) as peer:
        peer._session._get_socket().setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 16384)
        peer.publish_payload("large", bytes(200_000))
        peer.publish_payload("small", b"1")
        await wait_until(lambda: peer.list_payloads("small") == [b"1"])


async def test_all_retained_messages_arrive_before_ready(any_broker, protocol, tmp_path):
    topics = [f"plant/device-{index}/state" for index in range(3000)]
    async with RecordingClient(any_broker.url, tmp_path, ca=any_broker.ca) as devices:
        for topic in topics:
            devices.publish_payload(topic, b'{"level": 1}', retain=True)
        await devices.drain()
    async with RecordingClient(
        any_broker.url, tmp_path, *topics, protocol=protocol, ca=any_broker.ca, qos=0
    ) as peer:
        assert sorted(topic for topic, _, retained in peer.received_messages if retained) == sorted(topics)


async def test_reconnect_resubscribes_and_resends_nothing(any_broker, protocol, tmp_path):
    async with RecordingClient(any_broker.url, tmp_path, "a", protocol=protocol, ca=any_broker.ca) as peer:
        changes = []
        peer.on_change.append(changes.append)
        await peer.subscribe(["b"], 1)
        any_broker.stop()
        for _ in range(50):  # Above paho's in-flight limit, before the disconnect is detected.
            peer.publish_payload("a", b"never acknowledged", retain=True)
        await wait_until(lambda: changes == [False])
        assert not peer.publish_payload("a", b"while away", retain=True)
        any_broker.start()
        await wait_until(lambda: changes == [False, True])
        peer.publish_payload("a", b"1")
        peer.publish_payload("b", b"2")
        await wait_until(lambda: peer.list_payloads("b"))
        assert peer.received_messages == [("a", b"1", False), ("b", b"2", False)]


async def test_auto_protocol_prefers_mqtt_5(broker, tmp_path):
    async with RecordingClient(broker.url, tmp_path) as peer:
        assert peer.version == MQTTProtocolVersion.MQTTv5


async def test_run_retries_until_the_broker_starts(tmp_path, caplog):
    broker = MosquittoBroker(tmp_path)
    peer, ready_event = RecordingClient(broker.url, tmp_path), asyncio.Event()
    ready_event.set()
    async with run_in_background(peer.run(), ready_event):
        await wait_until(lambda: "Cannot reach the broker" in caplog.text)
        with broker:
            await wait_until(peer.ready.is_set)


async def test_open_error_includes_the_unreachable_broker_url(tmp_path):
    url = f"mqtt://127.0.0.1:{find_free_port()}"
    with pytest.raises(BrokerUnreachableError, match=url):
        await RecordingClient(url, tmp_path).open()


async def test_topic_prefix_is_added_on_publish_and_removed_on_receive(broker, tmp_path):
    async with (
        RecordingClient(broker.url, tmp_path, "#") as observer,
        RecordingClient(broker.url, tmp_path, "a", prefix="x/y/") as peer,
    ):
        observer.publish_payload("a", b"outside")
        await wait_until(lambda: observer.received_messages)
        peer.publish_payload("a", b"inside")
        await wait_until(lambda: peer.received_messages and observer.list_payloads("x/y/a"))
        assert peer.received_messages == [("a", b"inside", False)]


async def test_retained_message_expires_on_the_broker(broker, tmp_path):
    async with RecordingClient(broker.url, tmp_path) as sender:
        sender.publish_payload("brief", b"1", retain=True, expires_in=1)
        sender.publish_payload("lasting", b"1", retain=True, expires_in=600)
        await asyncio.sleep(2.1)  # The broker's clock, in whole seconds.
    async with RecordingClient(broker.url, tmp_path, "#") as peer:
        assert [topic for topic, _, _ in peer.received_messages] == ["lasting"]


@pytest.mark.parametrize("websockets", [False, True])
async def test_untrusted_certificate_authority_raises_configuration_error(tmp_path, websockets):
    other = MosquittoBroker(tmp_path / "other", tls=True)
    with MosquittoBroker(tmp_path, tls=True, websockets=websockets) as broker:
        for authority in (None, other.ca):
            with pytest.raises(BrokerConfigurationError, match="not trusted"):
                await RecordingClient(broker.url, tmp_path, ca=authority).run()


async def test_missing_certificate_error_includes_the_filename(tmp_path):
    with pytest.raises(BrokerConfigurationError, match=r"nowhere\.pem"):
        await RecordingClient(f"mqtts://127.0.0.1:{find_free_port()}", tmp_path, ca="nowhere.pem").run()


async def test_connection_succeeds_only_with_the_required_client_certificate(tmp_path, protocol):
    with MosquittoBroker(tmp_path, client_certs=True) as broker:
        cert, key = broker.issue_client_cert("control")
        settings = {"ca": "ca.pem", "protocol": protocol}
        async with RecordingClient(
            broker.url, tmp_path, login={"cert": cert.name, "key": key.name}, **settings
        ) as peer:
            assert peer.is_connected
        with pytest.raises((BrokerConfigurationError, BrokerUnreachableError), match="certificate"):
            await RecordingClient(broker.url, tmp_path, **settings).open()


@pytest.mark.parametrize("transport", ["mqtt", "ws"])
async def test_rejected_login_raises_configuration_error(tmp_path, protocol, monkeypatch, transport):
    login = {"username": "ana", "password": {"env": "TEST_PASSWORD"}}
    with MosquittoBroker(tmp_path, users={"ana": "right"}, **TRANSPORTS[transport]) as broker:
        monkeypatch.setenv("TEST_PASSWORD", "right")
        async with RecordingClient(broker.url, tmp_path, login=login, protocol=protocol) as peer:
            assert peer.is_connected
        monkeypatch.setenv("TEST_PASSWORD", "wrong")
        for attempt in (login, None):
            with pytest.raises(BrokerConfigurationError, match="refused the login"):
                await asyncio.wait_for(
                    RecordingClient(broker.url, tmp_path, login=attempt, protocol=protocol).run(), 10
                )


async def test_rejected_publish_is_reported_on_mqtt_5(tmp_path, caplog):
    refusals = []
    with MosquittoBroker(tmp_path, acl="topic readwrite allowed\n") as broker:
        async with RecordingClient(broker.url, tmp_path) as peer:
            for topic in ("allowed", "forbidden"):
                peer.publish_payload(
                    topic, b"1", on_refusal=lambda cause, topic=topic: refusals.append((topic, cause))
                )
            await wait_until(lambda: refusals)
    assert refusals == [("forbidden", "Not authorized")]
    assert "refused a message on forbidden" in caplog.text


async def test_wrong_url_scheme_error_mentions_the_scheme(any_broker, tmp_path):
    scheme, _, address = any_broker.url.partition(":")
    wrong_scheme = {"mqtt": "ws", "mqtts": "mqtt", "ws": "wss", "wss": "mqtts"}[scheme]
    with pytest.raises(BrokerUnreachableError, match="scheme"):
        await RecordingClient(f"{wrong_scheme}:{address}", tmp_path, ca=any_broker.ca).open()


async def test_listener_exception_does_not_close_the_connection(broker, tmp_path, caplog):
    async with RecordingClient(broker.url, tmp_path, "a") as peer:
        peer.on_messages = lambda _: 1 / 0
        peer.publish_payload("a", b"1")
        await wait_until(lambda: "ZeroDivisionError" in caplog.text)
        peer.on_messages = peer.received_messages.extend
        peer.publish_payload("a", b"2")
        await wait_until(lambda: peer.list_payloads("a") == [b"2"])


async def test_oversized_retained_message_does_not_block_other_messages(tmp_path):
    with MosquittoBroker(tmp_path / "oversized") as broker:
        async with RecordingClient(broker.url, tmp_path, protocol="3.1.1") as device:
            device.publish_payload("a/1", b"x" * 20 * 2**20, retain=True)
            device.publish_payload("a/2", b"small", retain=True)
            await device.drain()
        async with RecordingClient(broker.url, tmp_path, "a/1", "a/2", protocol="3.1.1") as role:
            assert role.list_payloads("a/2") == [b"small"]
            assert len(role.list_payloads("a/1")[0]) < 17 * 2**20
