import json
import time

import jwt
import pytest
from jwt.utils import base64url_encode

from handrail.messaging.bus import MAX_AGE_S, MessageBus, NotSentError, ResponseTimeoutError
from handrail.messaging.messages import ROUTES, ApprovalDecision, PauseRequest, RpcResult
from handrail.messaging.signing import Signer, create_missing_keys
from handrail.plant.site import Site
from tests.support.mqtt import RecordingClient, run_in_background, wait_until

TOPIC = ROUTES[ApprovalDecision].topic


def build_decision(correlation_id):
    return ApprovalDecision(
        correlation_id=correlation_id,
        id="c1",
        decision="reject",
        operator="Íñigo",
        comment='a ,"sig":"x..y"}',
    )


def sign_decision(site, correlation_id="bad", *, role="console", topic=TOPIC, age_s=0):
    return Signer(site.keys, role).sign(topic, build_decision(correlation_id), time.time() - age_s)


def sign_with_unknown_key(site):
    other_site = Site(site.directory / "other")
    create_missing_keys(other_site.keys)
    return sign_decision(other_site)


def sign_with_none_algorithm(site):
    header = {"alg": "none", "kid": "console", "topic": TOPIC, "iat": time.time(), "jti": "1"}
    body_prefix = sign_decision(site).rpartition(b',"sig":"')[0]
    return body_prefix + b',"sig":"' + base64url_encode(json.dumps(header).encode()) + b'..AA"}'


INVALID_MESSAGE_BUILDERS = {
    "unsigned": lambda _: b'{"ref":"bad","id":"c1","decision":"approve","operator":"ana"}',
    "not JSON": lambda _: b"\xff\x00",
    "forged": sign_with_unknown_key,
    "no algorithm": sign_with_none_algorithm,
    "altered": lambda site: sign_decision(site).replace(b"reject", b"approve"),
    "added to": lambda site: sign_decision(site)[:-1] + b',"decision":"approve"}',
    "wrong topic": lambda site: sign_decision(site, topic=ROUTES[PauseRequest].topic),
    "wrong role": lambda site: sign_decision(site, role="agent"),
    "old": lambda site: sign_decision(site, age_s=MAX_AGE_S + 5),
    "from the future": lambda site: sign_decision(site, age_s=-MAX_AGE_S - 5),
    "wrong shape": lambda site: Signer(site.keys, "console").sign(TOPIC, {"ref": 1}, time.time()),
}


@pytest.fixture
def site(tmp_path, mosquitto):
    site = Site(tmp_path)
    site.plant_file.write_text(f"broker: {{url: '{mosquitto.url}', prefix: acme}}")
    create_missing_keys(site.keys)
    return site


@pytest.fixture
async def peer(site, mosquitto):
    async with RecordingClient(mosquitto.url, site.directory, prefix="acme") as peer:
        yield peer


def run_connection(bus):
    return run_in_background(bus.connection.run(), bus.connection.ready)


async def deliver_to_control(site, peer, *payloads):
    control, accepted_ids = MessageBus(site, "control"), []
    control.subscribe(ApprovalDecision, lambda message, _: accepted_ids.append(message.correlation_id))
    async with run_connection(control):
        for payload in (*payloads, sign_decision(site, "last")):
            peer.publish_payload(TOPIC, payload)
        await wait_until(lambda: "last" in accepted_ids)
    return accepted_ids[:-1], control.dropped_counts[TOPIC]


@pytest.mark.parametrize("kind", INVALID_MESSAGE_BUILDERS)
async def test_invalid_message_is_dropped_and_counted(site, peer, kind):
    assert await deliver_to_control(site, peer, INVALID_MESSAGE_BUILDERS[kind](site)) == ([], 1)


async def test_replayed_message_is_dropped(site, peer):
    message = sign_decision(site, "good")
    assert await deliver_to_control(site, peer, message, message) == (["good"], 1)


async def test_retained_message_is_dropped(site, peer):
    peer.publish_payload(TOPIC, sign_decision(site), retain=True)
    await peer.drain()
    assert await deliver_to_control(site, peer) == ([], 1)


async def test_call_rpc_returns_the_correlated_response_or_raises(site):
    console, control = MessageBus(site, "console"), MessageBus(site, "control")
    console.register_response_type(RpcResult)
    control.subscribe(
        ApprovalDecision,
        lambda message, _: control.send_message(RpcResult(correlation_id=message.correlation_id)),
    )
    with pytest.raises(NotSentError):
        await console.call_rpc(build_decision("1"), "1", RpcResult, 10)
    async with run_connection(console), run_connection(control):
        assert await console.call_rpc(build_decision("2"), "2", RpcResult, 10) == RpcResult(
            correlation_id="2"
        )
        with pytest.raises(ResponseTimeoutError, match="control"):
            await console.call_rpc(build_decision("3"), "another", RpcResult, 0.1)


def test_signed_message_is_flat_json_that_a_jws_library_verifies(site):
    raw = sign_decision(site)
    protected, _, signature = json.loads(raw)["sig"].split(".")
    body = raw.rpartition(b',"sig":"')[0] + b"}"
    key = jwt.PyJWKSet.from_json((site.keys / "public.json").read_text())["console"]
    token = f"{protected}.{base64url_encode(body).decode()}.{signature}"
    assert json.loads(jwt.api_jws.decode(token, key.key, ["EdDSA"]))["operator"] == "Íñigo"
