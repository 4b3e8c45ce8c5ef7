"""A paho client that reads and writes in batches. Every use of paho's private names is in this file.

paho makes several system calls and objects for each message. Here one read consumes all received bytes, and
one write sends all buffered packets. This module parses and encodes PUBLISH and PUBACK; paho handles all
other packets.
"""

import socket
from collections import deque
from collections.abc import Callable
from typing import Any

from paho.mqtt.client import PUBACK, Client
from paho.mqtt.enums import MQTTErrorCode, MQTTProtocolVersion

# (topic, payload, whether it is a retained replay)
InboundMessage = tuple[str, bytes, bool]

MAX_PACKET_BYTES = 16 * 2**20
_READ_SIZE = 1 << 16
_BATCH_BYTES = 1 << 18
_PUBLISH = 3
_EXPIRY_PROPERTY_PREFIX = b"\x05\x02"  # Five bytes of properties: a Message Expiry Interval.


class BatchingClient(Client):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self._read_buffer = bytearray()
        self._paho_buffer = b""
        self._skip_byte_count = 0
        self._write_buffer = bytearray()
        self._sequence_number = 0
        self._has_properties = self.protocol == MQTTProtocolVersion.MQTTv5
        self._queued_packets: deque[tuple[int, bytearray, bytes]] = deque()  # Beyond the in-flight limit.
        self._in_flight: dict[int, int] = {}  # By packet id.
        self.on_puback: Callable[[int, int], None] = lambda _number, _reason_code: None

    def limit_in_flight(self, max_count: int) -> None:
        """paho ignores the broker's Receive Maximum, which a client must not exceed."""
        self._max_inflight_messages = min(self._max_inflight_messages, max_count)

    def buffer_publish(self, topic: str, payload: bytes, qos: int, retain: bool, expiry_s: int) -> int:
        """Buffers a PUBLISH. At QoS 1, `on_puback` is later called with the returned sequence number."""
        encoded_topic, properties = topic.encode(), b""
        if not 0 < len(encoded_topic) < 2**16 or "+" in topic or "#" in topic:
            raise ValueError(f"topic {topic!r} is empty, too long or has a wildcard")
        if self._has_properties:
            properties = _EXPIRY_PROPERTY_PREFIX + expiry_s.to_bytes(4) if expiry_s else b"\0"
        header = bytearray([_PUBLISH << 4 | qos << 1 | retain])
        length = 2 + len(encoded_topic) + 2 * qos + len(properties) + len(payload)
        while length > 127:
            header.append(length & 127 | 128)
            length >>= 7
        header.append(length)
        header += len(encoded_topic).to_bytes(2) + encoded_topic
        if qos:
            self._sequence_number += 1
            self._queued_packets.append((self._sequence_number, header, properties + payload))
            self._send_queued_packets()
        else:
            self._write_buffer += header + properties + payload
        return self._sequence_number

    def flush_write_buffer(self) -> bool:
        """Returns whether unsent data remains until the socket is writable."""
        if self._write_buffer and type(self._sock) is socket.socket and not self._out_packet:
            try:  # noqa: SIM105
                del self._write_buffer[: self._sock.send(self._write_buffer)]
            except OSError:
                pass  # paho gets the same error below, and handles it.
        if self._write_buffer and self._sock:
            self._packet_queue(PUBACK, b"", 0, 1)  # For any type but PUBLISH, paho only writes.
        if self._out_packet and self._sock:
            self.loop_write()
        return bool(self._out_packet)

    def _send_queued_packets(self) -> None:
        while self._queued_packets and len(self._in_flight) < self._max_inflight_messages:
            if (mid := self._mid_generate()) is None:  # Every packet id is in use.
                return
            if mid not in self._in_flight:
                self._in_flight[mid], header, body = self._queued_packets.popleft()
                self._write_buffer += header + mid.to_bytes(2) + body

    def _handle_puback(self, body: bytes) -> None:
        if sequence_number := self._in_flight.pop(body[0] << 8 | body[1], 0):
            self.on_puback(sequence_number, body[2] if len(body) > 2 else 0)
            self._send_queued_packets()

    def _packet_queue(self, command: int, packet: bytes | bytearray, *arguments: Any) -> MQTTErrorCode:
        # paho's packets follow the buffered ones, to preserve the order.
        buffered, self._write_buffer = self._write_buffer, bytearray()
        return super()._packet_queue(command, buffered + packet, *arguments)

    def read_batch(self) -> tuple[list[InboundMessage], bool]:
        """Returns the received messages, and whether more data may be readable."""
        has_more, is_closed, byte_count = True, False, 0
        while has_more and byte_count < _BATCH_BYTES:
            try:
                chunk = super()._sock_recv(_READ_SIZE)
            except BlockingIOError:
                # After a WebSocket ping, TLS may still hold bytes that the selector cannot see.
                has_more = bool(getattr(self.socket(), "pending", int)())
                continue
            except OSError:
                chunk = b""
            skipped_count = min(self._skip_byte_count, len(chunk))
            self._skip_byte_count -= skipped_count
            self._read_buffer += chunk[skipped_count:]
            byte_count += len(chunk)
            # A short read means that a plain socket is empty.
            is_closed = not chunk
            has_more = len(chunk) == _READ_SIZE if type(self._sock) is socket.socket else not is_closed
        try:
            messages = self._parse_packets()
        except IndexError, ValueError:  # Malformed: the specification says to close.
            messages, is_closed = [], True
        if is_closed and self.socket():
            self._loop_rc_handle(MQTTErrorCode.MQTT_ERR_CONN_LOST)
        return messages, has_more

    def _parse_packets(self) -> list[InboundMessage]:
        if len(self._read_buffer) > _BATCH_BYTES and min(
            sum(_decode_varint(self._read_buffer, 1)), MAX_PACKET_BYTES
        ) > len(self._read_buffer):
            return []  # A large packet is copied once, when it is complete.
        data, start = bytes(self._read_buffer), 0
        size, has_properties = len(data), self._has_properties
        messages: list[InboundMessage] = []
        while start + 1 < size:
            header, length, offset = data[start], data[start + 1], start + 2
            if length > 127:
                if size - start < 5:
                    break
                length, offset = _decode_varint(data, start + 1)
            end = offset + length
            if end > size:
                if size - start < MAX_PACKET_BYTES:
                    break
                # Delivered truncated, for the handler to reject. If it is retained, a reconnect would receive
                # it again.
                self._skip_byte_count, end = end - size, size
            if header >> 4 == _PUBLISH and not header & 4:  # Nothing here subscribes at QoS 2.
                body_offset = offset + 2 + (data[offset] << 8 | data[offset + 1])
                topic = data[offset + 2 : body_offset].decode()
                if header & 2:
                    self._write_buffer += b"\x40\x02" + data[body_offset : body_offset + 2]
                    body_offset += 2
                if has_properties:
                    body_offset = (
                        sum(_decode_varint(data, body_offset)) if data[body_offset] else body_offset + 1
                    )
                if body_offset > end:
                    raise ValueError("PUBLISH header exceeds the packet length")
                messages.append((topic, data[body_offset:end], header & 1 == 1))
            elif header == PUBACK:
                self._handle_puback(data[offset:end])
            else:
                self._paho_buffer = data[start:end]
                while self._paho_buffer and self.socket():
                    self.loop_read()
            start = end
        del self._read_buffer[:start]
        return messages

    def _sock_recv(self, bufsize: int) -> bytes:
        if not self._paho_buffer:
            raise BlockingIOError
        chunk, self._paho_buffer = self._paho_buffer[:bufsize], self._paho_buffer[bufsize:]
        return chunk

    def _sock_send(self, buf: bytes | bytearray) -> int:
        # A partly sent WebSocket frame returns 0, on which paho would drop the packet.
        if not (sent_count := super()._sock_send(buf)):
            raise BlockingIOError
        return sent_count


def _decode_varint(data: bytes | bytearray, offset: int) -> tuple[int, int]:
    """Returns the MQTT variable byte integer at `offset`, and the offset after it."""
    value = 0
    for index in range(4):
        value |= (data[offset + index] & 127) << 7 * index
        if data[offset + index] < 128:
            return value, offset + index + 1
    raise ValueError("variable byte integer exceeds 4 bytes")
