import asyncio
import json
import time
import uuid
from importlib.resources import files

import pytest

from handrail.errors import HandrailError
from handrail.messaging.signing import Signer, create_missing_keys
from handrail.plant.site import Site
from handrail.simulator import faults
from handrail.simulator.broker import serve_broker
from handrail.simulator.process import Simulator
from tests.support.mosquitto import MosquittoBroker, find_free_port
from tests.support.mqtt import RecordingClient, run_in_background, wait_until

AHU = "plant1/hvac/ahu-3"


def create_demo_site(directory, url):
    demo = files("handrail.simulator").joinpath("demo.yaml").read_text(encoding="utf-8")
    site = Site(directory)
    site.plant_file.write_text(demo.replace("mqtt://127.0.0.1:1883", url), encoding="utf-8")
    create_missing_keys(site.keys)
    return site


def sign_command(site, value=55, *, role="control", lifetime=30, **changes):
    fields = {"id": str(uuid.uuid4()), "action": "set_fan_speed", "device": "ahu-3", "value": value}
    fields |= {"expiresAt": int((time.time() + lifetime) * 1000), **changes}
    return Signer(site.keys, role).sign(f"{AHU}/cmd", fields, time.time())


class SimulatorHarness:
    def __init__(self, site, simulator, peer):
        self.site, self.simulator, self.peer = site, simulator, peer
        self.ahu = simulator.devices["ahu-3"]

    @property
    def results(self):
        return [json.loads(ack)["result"] for ack in self.peer.list_payloads(f"{AHU}/cmd/ack")]

    async def send_and_wait_for_result(self, payload):
        count = len(self.results)
        self.peer.publish_payload(f"{AHU}/cmd", payload)
        await wait_until(lambda: len(self.results) > count)
        return self.results[-1]


@pytest.fixture
def broker(tmp_path):
    with MosquittoBroker(tmp_path / "broker") as broker:
        yield broker


@pytest.fixture
async def harness(tmp_path, broker):
    site, ready = create_demo_site(tmp_path, broker.url), asyncio.Event()
    simulator = Simulator(site, period=0.1)
    async with (
        run_in_background(simulator.run(ready.set), ready),
        RecordingClient(broker.url, tmp_path, "plant1/#") as peer,
    ):
        yield SimulatorHarness(site, simulator, peer)


async def test_state_is_retained_and_telemetry_is_published_periodically(harness: SimulatorHarness):
    ((state, retained),) = [
        (json.loads(p), r) for topic, p, r in harness.peer.received_messages if topic == f"{AHU}/state"
    ]
    assert (state["fan_speed_pct"], retained) == (50, True)
    await wait_until(lambda: len(harness.peer.list_payloads(f"{AHU}/telemetry")) > 2)
    assert 14 < json.loads(harness.peer.list_payloads(f"{AHU}/telemetry")[-1])["supply_temp_c"] < 18


async def test_new_state_is_published_before_ack(harness: SimulatorHarness):
    assert await harness.send_and_wait_for_result(sign_command(harness.site)) == "applied"
    *_, state, ack = [m for m in harness.peer.received_messages if m[0] in (f"{AHU}/state", f"{AHU}/cmd/ack")]
    assert (json.loads(state[1])["fan_speed_pct"], ack[0]) == (55, f"{AHU}/cmd/ack")


async def test_duplicate_command_is_acked_but_not_executed(harness: SimulatorHarness):
    first = sign_command(harness.site, 55)
    for payload in (first, sign_command(harness.site, 60), first):
        assert await harness.send_and_wait_for_result(payload) == "applied"
    assert [actuation.value for actuation in harness.ahu.actuations] == [55, 60]


@pytest.mark.parametrize(
    ("changes", "result"),
    [
        ({"value": 91}, "rejected_local_limit"),
        ({"value": True}, "rejected_local_limit"),
        ({"value": "55"}, "rejected_local_limit"),
        ({"action": "explode"}, "rejected_unknown_action"),
        ({"lifetime": -1}, "rejected_expired"),
    ],
)
async def test_invalid_or_expired_command_is_rejected(harness: SimulatorHarness, changes, result):
    assert await harness.send_and_wait_for_result(sign_command(harness.site, **changes)) == result
    assert harness.ahu.values["fan_speed_pct"] == 50


async def test_only_commands_signed_by_control_are_executed(harness: SimulatorHarness):
    valid_payload = sign_command(harness.site, 60)
    for invalid_payload in (
        b"{}",
        b"\xff",
        valid_payload.replace(b":60", b":61"),
        sign_command(harness.site, role="agent"),
    ):
        harness.peer.publish_payload(f"{AHU}/cmd", invalid_payload)
    harness.peer.publish_payload("plant1/hvac/ahu-1/cmd", valid_payload)
    await harness.send_and_wait_for_result(valid_payload)
    assert [received.value for received in harness.simulator.received] == [60]
    assert harness.simulator.ignored.total() == 5


async def test_retained_command_is_ignored(tmp_path, broker):
    site, ready = create_demo_site(tmp_path, broker.url), asyncio.Event()
    async with RecordingClient(broker.url, tmp_path) as peer:
        peer.publish_payload(f"{AHU}/cmd", sign_command(site), retain=True)
        await peer.drain()
    simulator = Simulator(site)
    async with run_in_background(simulator.run(ready.set), ready):
        assert (simulator.ignored, list(simulator.received)) == ({"it is retained": 1}, [])


@pytest.mark.parametrize(
    ("fault", "result"),
    [("busy", "device_busy"), ("refusing", "rejected_local_limit"), ("false_ack", "applied")],
)
async def test_fault_file_injects_and_clears_fault(harness: SimulatorHarness, fault, result):
    faults.inject_fault(harness.site, "ahu-3", fault)
    assert faults.FaultFile(harness.site).read_faults() == {"ahu-3": [fault]}
    assert (
        await harness.send_and_wait_for_result(sign_command(harness.site)),
        harness.ahu.values["fan_speed_pct"],
    ) == (
        result,
        50,
    )
    faults.clear_faults(harness.site)
    assert (
        await harness.send_and_wait_for_result(sign_command(harness.site)),
        harness.ahu.values["fan_speed_pct"],
    ) == (
        "applied",
        55,
    )


async def test_silent_fault_omits_ack_and_late_fault_delays_ack(harness: SimulatorHarness):
    harness.simulator.late_ack_delay_s = 1
    for count, fault in enumerate(("silent", "late"), 1):
        harness.simulator.inject_fault("ahu-3", fault)
        harness.peer.publish_payload(f"{AHU}/cmd", sign_command(harness.site))
        await wait_until(lambda count=count: len(harness.simulator.received) == count)
        harness.simulator.clear_faults("ahu-3")
    harness.peer.publish_payload(f"{AHU}/cmd", sign_command(harness.site, 99))
    await wait_until(lambda: len(harness.results) == 2)
    assert harness.results == ["rejected_local_limit", "applied"]


async def test_dead_device_publishes_no_telemetry(harness: SimulatorHarness):
    harness.simulator.inject_fault("ahu-3", "dead")
    await harness.simulator.connection.drain()
    await harness.peer.drain()
    harness.peer.received_messages.clear()
    await wait_until(lambda: len(harness.peer.list_payloads("plant1/hvac/ahu-1/telemetry")) > 3)
    assert not harness.peer.list_payloads(f"{AHU}/telemetry")


async def test_state_is_retained_again_after_broker_restart(harness: SimulatorHarness, broker, tmp_path):
    await harness.send_and_wait_for_result(sign_command(harness.site))
    broker.restart()
    async with RecordingClient(broker.url, tmp_path, f"{AHU}/state") as late_subscriber:
        await wait_until(lambda: late_subscriber.received_messages)
        assert json.loads(late_subscriber.received_messages[0][1])["fan_speed_pct"] == 55


@pytest.mark.parametrize(
    ("device", "fault", "expected_error"),
    [
        ("ahu-9", "dead", "no device"),
        ("tank-1", "slipping_belt", "can have: busy"),
        ("ahu-3", "dead", "No simulator"),
    ],
)
def test_invalid_fault_injection_raises_error_with_cause(tmp_path, device, fault, expected_error):
    with pytest.raises(HandrailError, match=expected_error):
        faults.inject_fault(create_demo_site(tmp_path, "mqtt://127.0.0.1:1"), device, fault)


async def test_embedded_broker_delivers_command_without_logging(tmp_path, caplog):
    port, listening, ready = find_free_port(), asyncio.Event(), asyncio.Event()
    site = create_demo_site(tmp_path, url := f"mqtt://127.0.0.1:{port}")
    simulator = Simulator(site)
    async with (
        run_in_background(serve_broker(port, listening.set), listening),
        run_in_background(simulator.run(ready.set), ready),
        RecordingClient(url, tmp_path, f"{AHU}/#") as peer,
    ):
        await wait_until(lambda: peer.list_payloads(f"{AHU}/state"))
        async with RecordingClient(url, tmp_path, "plant1/water/pump-1/state") as late_subscriber:
            assert [topic for topic, _, _ in late_subscriber.received_messages] == [
                "plant1/water/pump-1/state"
            ]
        assert (
            await SimulatorHarness(site, simulator, peer).send_and_wait_for_result(sign_command(site))
            == "applied"
        )
        with pytest.raises(HandrailError, match=f"port {port}"):
            await serve_broker(port, listening.set)
    assert not caplog.records
