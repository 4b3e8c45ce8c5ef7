"""Broker behavior that Mosquitto cannot be configured to show, with a minimal MQTT 3.1.1 fake."""

import asyncio
import contextlib

import pytest
from paho.mqtt.enums import MQTTProtocolVersion

from handrail.mqtt import session
from tests.support.mqtt import RecordingClient, wait_until

CONNECT, PUBLISH, SUBSCRIBE, UNSUBSCRIBE = 1, 3, 8, 10


def count_filters(subscribe_body):
    """After the packet id, each filter is a 2-byte length, the topic filter and a QoS byte."""
    count, offset = 0, 2
    while offset < len(subscribe_body):
        offset += 3 + int.from_bytes(subscribe_body[offset : offset + 2])
        count += 1
    return count


class FakeBroker:
    """Accepts only short packets, and never acknowledges a PUBLISH."""

    def __init__(self, *, suback_codes=b"\x01", mqtt5_response=b"\x20\x02\x00\x01"):
        self.suback_codes, self.mqtt5_response = suback_codes, mqtt5_response
        self.writers, self.published = [], []

    async def __aenter__(self):
        self.server = await asyncio.start_server(self.handle_client, "127.0.0.1", 0)
        self.url = f"mqtt://127.0.0.1:{self.server.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self.server.close()

    async def handle_client(self, reader, writer):
        self.writers.append(writer)
        with contextlib.closing(writer), contextlib.suppress(EOFError, OSError):
            while True:
                header, length = await reader.readexactly(2)
                packet_type, body = header >> 4, await reader.readexactly(length)
                if packet_type == CONNECT and body[6] == 5:
                    if self.mqtt5_response is not None:
                        writer.write(self.mqtt5_response)
                        return
                elif packet_type == CONNECT:
                    writer.write(b"\x20\x02\x00\x00")
                elif packet_type == SUBSCRIBE:
                    # A SUBACK has one code for each filter; the last of `suback_codes` repeats.
                    codes = self.suback_codes.ljust(count_filters(body), self.suback_codes[-1:])
                    writer.write(bytes([0x90, 2 + len(codes)]) + body[:2] + codes)
                elif packet_type == UNSUBSCRIBE:
                    writer.write(b"\xb0\x02" + body[:2])
                elif packet_type == PUBLISH:
                    self.published.append(body)


async def test_rejected_subscription_is_reported(tmp_path, caplog):
    async with (
        FakeBroker(suback_codes=b"\x01\x80") as broker,
        RecordingClient(broker.url, tmp_path, "open", "shut") as peer,
    ):
        assert peer.refused_filters == ["shut"]
    assert "refused 1 subscriptions, such as shut" in caplog.text


@pytest.mark.parametrize(
    "answer", [b"\x20\x02\x00\x01", b"", None], ids=["rejects", "disconnects", "times out"]
)
async def test_auto_protocol_falls_back_to_mqtt_3_1_1(tmp_path, monkeypatch, answer):
    monkeypatch.setattr(session, "RESPONSE_TIMEOUT_S", 1)
    async with FakeBroker(mqtt5_response=answer) as broker, RecordingClient(broker.url, tmp_path) as peer:
        assert peer.version == MQTTProtocolVersion.MQTTv311


async def test_fragmented_packets_are_reassembled(tmp_path):
    long_packet = b"\x30\xcb\x01\x00\x01a" + b"x" * 200
    async with FakeBroker() as broker, RecordingClient(broker.url, tmp_path, "a") as peer:
        for byte in long_packet + b"\xd0\x00" + b"\x33\x06\x00\x01a\x00\x07y":
            broker.writers[-1].write(bytes([byte]))
            await asyncio.sleep(0.001)
        await wait_until(lambda: len(peer.received_messages) == 2)
        assert peer.received_messages == [("a", b"x" * 200, False), ("a", b"y", True)]


@pytest.mark.parametrize(
    "packet",
    [
        b"\x30\xff\xff\xff\xff\xff",
        b"\x30\x03\x00\x01\xff",
        b"\x30\x03\x00\x09a",
        b"\x00\x00",
    ],
    ids=["length", "topic not UTF-8", "topic past the end", "unknown packet type"],
)
async def test_malformed_packet_closes_the_connection_and_is_not_delivered(tmp_path, packet):
    async with FakeBroker() as broker, RecordingClient(broker.url, tmp_path, "a", protocol="3.1.1") as peer:
        broker.writers[0].write(packet)
        await wait_until(lambda: len(broker.writers) == 2 and peer.ready.is_set(), 5)
        assert peer.received_messages == []


async def test_command_unacknowledged_at_its_deadline_is_never_resent(tmp_path):
    async with FakeBroker() as broker, RecordingClient(broker.url, tmp_path, protocol="3.1.1") as peer:
        peer.publish_payload("cmd", b"1", expires_in=0.05, never_late=True)
        await wait_until(lambda: len(broker.writers) == 2 and peer.ready.is_set())
        await peer.drain()
        assert len(broker.published) == 1
