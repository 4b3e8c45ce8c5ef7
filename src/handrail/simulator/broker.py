"""The demo's embedded broker: loopback only, MQTT 3.1.1 only, no authentication. Not for production."""

import asyncio
import logging
from collections.abc import Callable

from amqtt.adapters import StreamReaderAdapter, StreamWriterAdapter
from amqtt.broker import Broker
from amqtt.errors import BrokerError
from amqtt.session import Session

from handrail.errors import HandrailError

_VERSION_3_1_1 = b"\x04"
_UNACCEPTABLE_VERSION = b"\x20\x02\x00\x01"  # A CONNACK.


class _PrefixedStreamReader(StreamReaderAdapter):  # type: ignore[misc]
    """A stream whose first bytes have already been read."""

    def __init__(self, prefix: bytes, reader: asyncio.StreamReader) -> None:
        super().__init__(reader)
        self._prefix = prefix

    async def read(self, n: int = -1) -> bytes:
        size = len(self._prefix) if n < 0 else n
        buffered, self._prefix = self._prefix[:size], self._prefix[size:]
        remainder: bytes = await super().read(n if n < 0 else n - len(buffered))
        return buffered + remainder


class _EmbeddedBroker(Broker):  # type: ignore[misc]
    async def stream_connected(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, listener_name: str
    ) -> None:
        """amqtt misreads an MQTT 5 CONNECT and waits for more, so the version is checked here."""
        try:
            prefix = await reader.readuntil(b"MQTT") + await reader.readexactly(1)
            if prefix.endswith(_VERSION_3_1_1):
                await self.external_connected(
                    _PrefixedStreamReader(prefix, reader), StreamWriterAdapter(writer), listener_name
                )
            else:
                writer.write(_UNACCEPTABLE_VERSION)
        except OSError, EOFError, asyncio.LimitOverrunError, asyncio.CancelledError:
            pass  # The client disconnected, or the broker is stopping.
        finally:
            writer.close()

    async def _publish_retained_messages_for_subscription(
        self, subscription: tuple[str, int], session: Session
    ) -> None:
        """amqtt would also send a new client the retained messages of other clients' subscriptions."""
        if any(subscriber is session for subscriber, _ in self._subscriptions.get(subscription[0], ())):
            await super()._publish_retained_messages_for_subscription(subscription, session)


async def serve_broker(port: int, ready: Callable[[], None]) -> None:
    """Runs until cancelled. asyncio sets TCP_NODELAY on every accepted connection."""
    # amqtt logs an error for each client that disconnects.
    for name in ("amqtt", "transitions"):
        logging.getLogger(name).setLevel(logging.CRITICAL)
    broker = _EmbeddedBroker(
        {
            "listeners": {"default": {"type": "tcp", "bind": f"127.0.0.1:{port}"}},
            "plugins": {"amqtt.plugins.authentication.AnonymousAuthPlugin": {"allow_anonymous": True}},
        }
    )
    try:
        await broker.start()
    except BrokerError as error:
        raise HandrailError(f"Cannot start a broker on port {port}: {error.__cause__}.") from None
    try:
        ready()
        await asyncio.Event().wait()
    finally:
        await broker.shutdown()
