"""Small helpers for tests that talk to a broker."""

import asyncio
import contextlib
import inspect
import secrets

from handrail.mqtt.connection import MqttConnection
from handrail.mqtt.session import OutboundMessage
from handrail.plant.settings import BrokerSettings


async def wait_until(condition, timeout_s=30):
    """Returns the condition's first true result. It may be a coroutine function."""
    async with asyncio.timeout(timeout_s):
        while True:
            result = condition()
            if result := await result if inspect.isawaitable(result) else result:
                return result
            await asyncio.sleep(0.01)


@contextlib.asynccontextmanager
async def run_in_background(coroutine, ready):
    """Runs `coroutine` during the block, which starts once `ready` is set. Re-raises its exception."""
    task = asyncio.create_task(coroutine)
    try:
        await wait_until(lambda: ready.is_set() or task.done())
        if task.done():
            task.result()
        yield
    finally:
        task.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await task


class RecordingClient(MqttConnection):
    """An MQTT client that records every message that it receives."""

    def __init__(self, url, directory, *filters, login=None, qos=1, **settings):
        login = {"client_id": f"peer-{secrets.token_hex(4)}", **(login or {})}
        super().__init__(
            BrokerSettings(url=url, logins={"discover": login}, **settings), "discover", directory
        )
        self.received_messages = []
        self.on_messages = self.received_messages.extend
        self.add_subscriptions(filters, qos)

    def publish_payload(self, topic, payload, **options):
        return self.publish(OutboundMessage(topic, payload, **options))

    def list_payloads(self, topic):
        return [payload for received_topic, payload, _ in self.received_messages if received_topic == topic]

    async def __aenter__(self):
        self._run_context = run_in_background(self.run(), self.ready)
        await self._run_context.__aenter__()
        return self

    async def __aexit__(self, *error):
        await self._run_context.__aexit__(*error)
