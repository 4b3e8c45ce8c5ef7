"""Reads the audit checkpoint that the broker retains, without starting control."""

import asyncio

from handrail.messaging.messages import ROUTES, Checkpoint
from handrail.mqtt.connection import MqttConnection
from handrail.mqtt.session import BrokerUnreachableError
from handrail.plant.site import Site

TIMEOUT_S = 5
_TOPIC = ROUTES[Checkpoint].topic


async def fetch_retained_checkpoint(site: Site) -> bytes | None:
    """Returns the unverified payload, or None if there is none. Raises HandrailError if the read fails."""
    payloads: list[bytes] = []
    # Its own client id, so that the broker does not disconnect a control that runs elsewhere.
    connection = MqttConnection(site.plant.broker, "control", site.directory, instance="restore")
    connection.on_messages = lambda messages: payloads.extend(message[1] for message in messages)
    connection.add_subscriptions([_TOPIC], qos=1)
    try:
        async with asyncio.timeout(TIMEOUT_S):
            await connection.open()  # Returns after the retained messages.
    except TimeoutError:
        raise BrokerUnreachableError(
            f"{site.plant.broker.url} did not answer within {TIMEOUT_S} s."
        ) from None
    finally:
        connection.close()
    return payloads[-1] if payloads else None
