"""Publishes recorded readings to the broker as live device reports."""

import asyncio
import time
from collections.abc import Iterable, Mapping

import msgspec

from handrail.fleet.dialects.native import TELEMETRY
from handrail.mqtt.connection import MqttConnection
from handrail.mqtt.session import OutboundMessage
from handrail.plant.readings import Value
from handrail.plant.site import Site
from handrail.runtime.tasks import run_until_first_exit

# Seconds from the start, and each device's values.
ReplayFrame = tuple[float, Mapping[str, Mapping[str, Value]]]
ROWS_PER_DRAIN = 100


async def replay_readings(site: Site, frames: Iterable[ReplayFrame]) -> None:
    """Nothing is retained, so no recorded value outlives the replay. Commands get no ack."""
    plant, loop = site.plant, asyncio.get_running_loop()
    connection = MqttConnection(plant.broker, "simulate", site.directory)

    async def publish_readings(devices: Mapping[str, Mapping[str, Value]]) -> None:
        await connection.ready.wait()
        for device, values in devices.items():
            payload = msgspec.json.encode({**values, "ts": int(time.time() * 1000)})
            connection.publish(OutboundMessage(plant.devices[device].topic + TELEMETRY, payload, qos=0))

    async def publish_frames() -> None:
        await connection.ready.wait()
        start = loop.time()
        for row, (offset_s, devices) in enumerate(frames):
            await asyncio.sleep(start + offset_s - loop.time())
            await publish_readings(devices)
            if row % ROWS_PER_DRAIN == 0:
                await connection.drain()
        await connection.drain()

    await run_until_first_exit(connection.run(), publish_frames())
