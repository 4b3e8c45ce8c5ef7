"""Simulated devices and a command log, written from docs/protocol.md without importing handrail."""

import base64
import contextlib
import json
import secrets
import socket
import sqlite3
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion

HEARTBEAT_INTERVAL_S = 1.0


@dataclass
class ObservedDevice:
    topic: str
    state: dict[str, Any]
    sets: dict[str, str]  # The point that each action sets.
    result: str | None = "applied"  # None: it sends no ack.


@dataclass(frozen=True)
class CommandArrival:
    """A message on a command topic, with the device's state on arrival."""

    device: str
    command: dict[str, Any]
    at: float
    state: dict[str, Any]
    is_signed: bool
    is_recorded: bool
    is_retained: bool

    @property
    def is_late(self) -> bool:
        return bool(self.at * 1000 > self.command.get("expiresAt", 0))


def wait_until_true(condition: Callable[[], Any], timeout_s: float = 60) -> Any:
    deadline = time.monotonic() + timeout_s
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"The condition is still false after {timeout_s} s.")
        time.sleep(0.01)
    return result


def query_ledger(ledger: Path, sql: str, *values: object) -> list[Any]:
    with contextlib.closing(sqlite3.connect(f"{ledger.as_uri()}?mode=ro", uri=True, timeout=10)) as database:
        return database.execute(sql, values).fetchall()


def create_paho_client(login: tuple[str, str] | None = None) -> Client:
    client = Client(CallbackAPIVersion.VERSION2, client_id=f"plain-{secrets.token_hex(4)}")
    client.on_socket_open = lambda _c, _u, opened: opened.setsockopt(
        socket.IPPROTO_TCP, socket.TCP_NODELAY, 1
    )
    if login:
        client.username_pw_set(*login)
    return client


class CommandObserver:
    """Simulates the devices and records every command. It does not deduplicate, so repeats are visible."""

    def __init__(
        self, port: int, site: Path, devices: dict[str, ObservedDevice], login: tuple[str, str] | None = None
    ) -> None:
        self.devices, self.ledger = devices, site.resolve() / "data" / "ledger.db"
        self.arrivals: list[CommandArrival] = []
        self.executed: list[CommandArrival] = []
        self.ready_at: dict[str, float] = {}  # The time of each role's last ready heartbeat.
        self.on_message: Callable[[str, bytes], None] = lambda topic, payload: None
        self.subscribed, self._stopped = threading.Event(), threading.Event()
        keys = json.loads((site / "keys" / "public.json").read_text())["keys"]
        control = next(key for key in keys if key["kid"] == "control" and not key.get("retired"))
        self._key = Ed25519PublicKey.from_public_bytes(_decode_base64url(control["x"].encode()))
        self._devices_by_topic = {f"{device.topic}/cmd": name for name, device in devices.items()}
        self._port, self._report_lock = port, threading.RLock()
        self.client = client = create_paho_client(login)
        client.reconnect_delay_set(0.02, 0.05)  # type: ignore[arg-type]
        client.on_connect = lambda *_: client.subscribe(
            [(t, 1) for t in (*self._devices_by_topic, "agent/#")]
        )
        client.on_subscribe = lambda *_: self._handle_subscribed()
        client.on_disconnect = lambda *_: self.subscribed.clear()
        client.on_message = lambda _c, _u, message: self._handle_message(message)

    def __enter__(self) -> CommandObserver:
        self.client.connect("127.0.0.1", self._port)
        self.client.loop_start()
        wait_until_true(self.subscribed.is_set)
        threading.Thread(target=self._publish_heartbeats, daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopped.set()
        self.client.disconnect()
        self.client.loop_stop()

    def report_state(self, name: str, **changes: object) -> None:
        with self._report_lock:
            device = self.devices[name]
            device.state.update(changes)
            state = {**device.state, "ts": int(time.time() * 1000)}
            self.client.publish(f"{device.topic}/state", json.dumps(state), retain=True)

    def _handle_subscribed(self) -> None:
        for name in self.devices:
            self.report_state(name)
        self.subscribed.set()

    def _publish_heartbeats(self) -> None:
        while not self._stopped.wait(HEARTBEAT_INTERVAL_S):
            for device in self.devices.values():
                self.client.publish(f"{device.topic}/telemetry", "{}")

    def _handle_message(self, message: MQTTMessage) -> None:
        now, topic = time.time(), message.topic
        self.on_message(topic, message.payload)
        if topic in self._devices_by_topic:
            self._handle_command(self._devices_by_topic[topic], message, now)
        elif topic == "agent/status":
            with contextlib.suppress(ValueError, KeyError):
                status = json.loads(message.payload)
                if status["state"] == "ready":
                    header = json.loads(_decode_base64url(status["sig"].split(".")[0].encode()))
                    self.ready_at[header["kid"]] = header["iat"]

    def _handle_command(self, name: str, message: MQTTMessage, now: float) -> None:
        device, command = self.devices[name], json.loads(message.payload)
        rows = query_ledger(
            self.ledger, "SELECT body FROM commands WHERE id = ? AND sent_at", command.get("id")
        )
        recorded = any(
            all(json.loads(body)[key] == command.get(key) for key in ("device", "action", "value"))
            for (body,) in rows
        )
        arrival = CommandArrival(
            name,
            command,
            now,
            dict(device.state),
            self._has_valid_signature(message),
            recorded,
            bool(message.retain),
        )
        self.arrivals.append(arrival)
        if arrival.is_retained or not arrival.is_signed or device.result is None:
            return
        result = "rejected_expired" if arrival.is_late else device.result
        if result == "applied":
            self.executed.append(arrival)
            self.report_state(name, **{device.sets[command["action"]]: command["value"]})
        self.client.publish(f"{message.topic}/ack", json.dumps({"id": command["id"], "result": result}), 1)

    def _has_valid_signature(self, message: MQTTMessage) -> bool:
        start, _, tail = message.payload.rpartition(b',"sig":"')
        try:
            header, signature = tail.removesuffix(b'"}').split(b"..")
            body = base64.urlsafe_b64encode(start + b"}").rstrip(b"=")
            self._key.verify(_decode_base64url(signature), header + b"." + body)
            return bool(json.loads(_decode_base64url(header))["topic"] == message.topic)
        except ValueError, InvalidSignature:
            return False


def _decode_base64url(text: bytes) -> bytes:
    return base64.urlsafe_b64decode(text + b"=" * (-len(text) % 4))
