"""Shared setup for the speed benchmarks: a broker, a site and subprocesses."""

import asyncio
import contextlib
import json
import multiprocessing
import os
import socket
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import paho.mqtt.client as mqtt

from handrail.cli.init import create_missing_files
from handrail.plant.site import Site
from tests.support.mosquitto import MosquittoBroker

SPAWN = multiprocessing.get_context("spawn")
POINTS = ("supply_temp_c", "return_temp_c", "pressure_pa", "current_a")


@dataclass(frozen=True)
class BenchmarkResult:
    workload: str
    handrail_value: float
    baseline_name: str
    baseline_value: float
    unit: str
    target: str

    def format_row(self):
        handrail_text = (
            f"{self.handrail_value:,.4g}" if self.handrail_value < 1000 else f"{self.handrail_value:,.0f}"
        )
        baseline_text = (
            f"{self.baseline_value:,.4g}" if self.baseline_value < 1000 else f"{self.baseline_value:,.0f}"
        )
        ratio = self.handrail_value / self.baseline_value
        cells = (
            self.workload,
            f"{handrail_text} {self.unit}",
            self.baseline_name,
            baseline_text,
            f"{ratio:.2f}x",
            self.target,
        )
        return f"| {' | '.join(cells)} |"


@contextlib.contextmanager
def create_benchmark_site(device_count, *, lossless=False, **settings):
    """A site with `device_count` air handlers, and rate limits that no benchmark reaches."""
    with tempfile.TemporaryDirectory(dir=Path.home()) as directory:  # Not /tmp, which may be memory.
        broker = MosquittoBroker(Path(directory) / "broker")
        if lossless:  # A consumer that falls behind is to be measured, not dropped.
            config = broker.directory / "mosquitto.conf"
            config.write_text("max_queued_messages 0\n" + config.read_text())
        action = {"sets": "fan_speed_pct", "min": 20, "max": 90, "auto": {"max_step": 10}}
        unlimited = {"commands": 1_000_000, "per": "1s"}
        points = {name: {"type": "number"} for name in ("fan_speed_pct", *POINTS)}
        plant = {
            "broker": {"url": broker.url},
            "console": {"listen": "127.0.0.1:0"},
            "policy": {"auto_rate": unlimited, "stale_after": "1h"},
            "kinds": {"ahu": {"points": points, "actions": {"set_fan_speed": action | {"rate": unlimited}}}},
            "devices": {f"ahu-{n}": {"kind": "ahu", "topic": f"plant/ahu-{n}"} for n in range(device_count)},
            **settings,
        }
        site = Site(Path(directory) / "site")
        create_missing_files(site, json.dumps(plant))
        with broker:
            yield site, broker


@contextlib.contextmanager
def run_roles(site, *names, source=None):
    """`source` is the `src` directory of another release to run."""
    environment = os.environ | ({"PYTHONPATH": str(source)} if source else {})
    command = [sys.executable, "-m", "handrail", "run", *names, "--site", site.directory]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as process:
        try:
            assert "ready" in process.stdout.readline()
            yield
        finally:
            process.terminate()


@contextlib.contextmanager
def run_in_subprocess(function, *arguments):
    """Runs `function(ready, *arguments)` in another process."""
    ready = SPAWN.Event()
    process = SPAWN.Process(target=function, args=(ready, *arguments))
    process.start()
    try:
        assert ready.wait(120)
        yield process
    finally:
        process.kill()
        process.join()


def connect_paho_client(port, *filters, qos=1):
    client = mqtt.Client(mqtt.CallbackAPIVersion.VERSION2)
    client.connect("127.0.0.1", port)
    client.socket().setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    if filters:
        subscribed = []
        client.on_subscribe = lambda *_: subscribed.append(True)
        client.subscribe([(topic, qos) for topic in filters])
        while not subscribed:
            client.loop()
    return client


def simulate_devices(ready, port, count):
    """Simulates `count` devices that report their state and apply every command."""
    client = connect_paho_client(port, "plant/+/cmd")

    def handle_command(client, _, message):
        command, root = json.loads(message.payload), message.topic.removesuffix("/cmd")
        client.publish(f"{root}/state", json.dumps({"fan_speed_pct": command["value"]}), retain=True)
        client.publish(f"{root}/cmd/ack", json.dumps({"id": command["id"], "result": "applied"}), qos=1)

    client.on_message = handle_command
    for number in range(count):
        state = {"fan_speed_pct": 50, "ts": int(time.time() * 1000)}
        client.publish(f"plant/ahu-{number}/state", json.dumps(state), retain=True)
        client.loop(0)
    ready.set()
    client.loop_forever()


def generate_telemetry_packets(count, device_count, qos):
    """Pre-encoded PUBLISH packets, to minimize the sender's CPU use."""
    for number in range(count):
        topic = f"plant/ahu-{number % device_count}/telemetry".encode()
        payload = json.dumps(
            {name: round(number % 997 * 0.1 + i, 1) for i, name in enumerate(POINTS)}
        ).encode()
        body = len(topic).to_bytes(2) + topic + ((number % 65535 + 1).to_bytes(2) if qos else b"") + payload
        size = bytes([len(body)] if len(body) < 128 else [len(body) % 128 + 128, len(body) // 128])
        yield bytes([0x30 | qos << 1]) + size + body


async def send_packets(port, bursts, gap=0.0):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(b"\x10\x0c\x00\x04MQTT\x04\x02\x00\x00\x00\x00")

    async def discard_acks():
        """Seldom: waking the sender for each would take the broker's time from the side being measured."""
        while await reader.read(1 << 20):
            time.sleep(0.005)  # noqa: ASYNC251

    reader_task, start = asyncio.create_task(discard_acks()), time.monotonic()
    for number, burst in enumerate(bursts):
        writer.write(burst)
        await writer.drain()
        await asyncio.sleep(max(0, start + number * gap - time.monotonic()))
    await reader_task
