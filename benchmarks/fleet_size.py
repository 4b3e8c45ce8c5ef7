"""Time from connecting to holding every native device's retained state, on Mosquitto's default limits.

python -m benchmarks.fleet_size [--sizes 10000 100000] [--runs 3] [--protocol 5]
"""

import argparse
import asyncio
import json
import multiprocessing
import statistics
import tempfile
import time
from pathlib import Path

import psutil
import uvloop

from handrail.fleet.fleet import Fleet
from handrail.mqtt.connection import MqttConnection
from handrail.mqtt.session import OutboundMessage
from handrail.plant.plant import Plant
from tests.support.mosquitto import MosquittoBroker


def build_plant(size: int, url: str, protocol: str) -> Plant:
    devices = {f"d{n}": {"kind": "meter", "topic": f"site/floor-{n // 500}/d{n}"} for n in range(size)}
    kinds = {"meter": {"points": {"level": {"type": "integer"}}}}
    return Plant.model_validate(
        {"broker": {"url": url, "protocol": protocol}, "kinds": kinds, "devices": devices}
    )


async def publish_retained_state(plant: Plant, directory: Path) -> None:
    connection = MqttConnection(plant.broker, "simulate", directory)
    await connection.open()
    for number, device in enumerate(plant.devices.values()):
        payload = json.dumps({"level": number, "ts": int(time.time() * 1000)}).encode()
        connection.publish(OutboundMessage(f"{device.topic}/state", payload, qos=0, retain=True))
        if number % 1000 == 0:
            await connection.drain()
    await connection.drain()
    connection.close()


async def measure_state_load(plant: Plant, directory: Path) -> tuple[float, float, int]:
    """Returns wall seconds, CPU seconds and resident bytes once all state is loaded."""
    started, cpu_started = time.perf_counter(), time.process_time()
    fleet, connection = (
        Fleet(plant, time.time, can_command=True),
        MqttConnection(plant.broker, "control", directory),
    )
    fleet.attach_connection(connection)
    connection.on_messages = fleet.handle_messages
    await connection.open()
    measurements = (
        time.perf_counter() - started,
        time.process_time() - cpu_started,
        psutil.Process().memory_info().rss,
    )
    connection.close()
    mismatch_count = sum(
        fleet.read_point(name, "level").value != number for number, name in enumerate(plant.devices)
    )
    if mismatch_count:
        raise SystemExit(f"{mismatch_count} of {len(plant.devices)} devices have no state.")
    return measurements


def measure_in_subprocess(size: int, url: str, protocol: str, directory: Path) -> tuple[float, float, float]:
    """Runs in a new process. The third value is the memory that the plant and state add, in MB."""
    before = psutil.Process().memory_info().rss
    wall, cpu, after = uvloop.run(measure_state_load(build_plant(size, url, protocol), directory))
    return wall, cpu, (after - before) / 1e6


async def run_benchmark(sizes: list[int], runs: int, protocol: str) -> None:
    first = None
    for size in sizes:
        with tempfile.TemporaryDirectory() as name, MosquittoBroker(Path(name) / "broker") as broker:
            plant = build_plant(size, broker.url, protocol)
            await publish_retained_state(plant, Path(name))
            with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
                measurements = [
                    pool.apply(measure_in_subprocess, (size, broker.url, protocol, Path(name)))
                    for _ in range(runs)
                ]
        wall, cpu, memory = map(statistics.median, zip(*measurements, strict=True))
        first = first or (wall, memory)
        print(
            f"{size:>7} devices: {wall:.2f} s ({wall / first[0]:.1f}x), {cpu:.2f} s of CPU, "
            f"{memory:.0f} MB ({memory / first[1]:.1f}x)"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--protocol", default="5", choices=["5", "3.1.1"])
    options = parser.parse_args()
    asyncio.run(run_benchmark(options.sizes, options.runs, options.protocol))
