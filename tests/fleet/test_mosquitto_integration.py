"""Generated ACLs, `check --live`, and fleets larger than the broker's queue, on Mosquitto."""

import asyncio
import json
import shutil
import time

import pytest
from paho.mqtt.client import topic_matches_sub

from handrail.cli.init import create_missing_files
from handrail.fleet.diagnostics import run_live_diagnostics
from handrail.fleet.discovery.scanner import open_connection, scan_broker
from handrail.fleet.fleet import Fleet
from handrail.fleet.mosquitto_acl import is_acl_outdated, write_mosquitto_files
from handrail.mqtt.connection import MqttConnection
from handrail.mqtt.session import OutboundMessage
from handrail.mqtt.topic_filters import build_covering_filters
from handrail.plant.plant import Plant
from handrail.plant.site import Site
from tests.fleet.fake_devices import FakeTasmotaDevice, encode_payload
from tests.fleet.harness import create_empty_site, create_system_harness, run_cli
from tests.support.mosquitto import MosquittoBroker
from tests.support.mqtt import RecordingClient
from tests.support.system import SystemHarness, build_example_yaml, build_fan_call, wait_until

FAN = {
    "points": {"on": {"type": "boolean"}, "rpm": {"type": "number"}},
    "actions": {"set": {"sets": "on", "auto": True}},
}
HEATER = {"kind": "fan", "dialect": "tasmota", "topic": "shed/heater/%prefix%"}
TEST_LOGIN = {"username": "mine", "password": {"env": "MY_PASSWORD"}}


def create_fan_site(directory, url, *names, **extra):
    devices = {name: {"kind": "fan", "topic": f"site/{name}"} for name in names}
    return create_empty_site(directory, url, kinds={"fan": FAN}, devices=devices, **extra)


async def get_diagnostics_by_kind(site):
    return {finding.kind: finding for finding in await run_live_diagnostics(site, 0.5)}


@pytest.fixture
def acl_site(tmp_path, monkeypatch):
    """The example plant plus a Tasmota heater, on a broker with the generated ACL and a test login."""
    monkeypatch.setenv("MY_PASSWORD", "secret")
    broker, site = (
        MosquittoBroker(tmp_path / "broker", users={"mine": "secret"}, acl="user mine\ntopic #\n"),
        Site(tmp_path / "site"),
    )
    heater = {
        "points": {"power": {"type": "boolean"}},
        "actions": {"set_power": {"sets": "power", "auto": True}},
    }
    changes = {"kinds": {"heater": heater}, "devices": {"heater": HEATER | {"kind": "heater"}}}
    create_missing_files(
        site, build_example_yaml(broker={"url": broker.url}, console={"listen": "127.0.0.1:0"}, **changes)
    )
    (site.directory / "mosquitto").mkdir()
    for name in ("passwords", "acl"):
        shutil.copy(broker.directory / name, site.directory / "mosquitto")
    write_mosquitto_files(site)
    for name in ("passwords", "acl"):
        shutil.copy(site.directory / "mosquitto" / name, broker.directory)
    with broker:
        yield Site(site.directory), broker


@pytest.mark.parametrize("role", ["agent", "console", "watch"])
async def test_only_control_login_can_publish_to_device(acl_site, tmp_path, role):
    site, broker = acl_site
    topics = [
        "plant1/hvac/ahu-1/cmd",
        "plant1/hvac/ahu-1/cmd/ack",
        "plant1/hvac/ahu-1/state",
        "agent/outcomes",
    ]
    topics += ["shed/heater/cmnd/POWER1", "shed/heater/cmnd/Status"]
    refused, connection = [], MqttConnection(site.plant.broker, role, site.directory)
    async with (
        RecordingClient(broker.url, tmp_path, "#", login=TEST_LOGIN) as watcher,
        open_connection(connection),
    ):
        for topic in (*topics, "agent/status"):
            connection.publish(OutboundMessage(topic, b"1", on_refusal=refused.append))
        await wait_until(lambda: watcher.received_messages and len(refused) == len(topics))
        assert [topic for topic, *_ in watcher.received_messages] == ["agent/status"]


async def test_control_cannot_publish_to_safety_critical_device(acl_site):
    site, _ = acl_site
    refused, connection = [], MqttConnection(site.plant.broker, "control", site.directory)
    async with open_connection(connection):
        connection.publish(OutboundMessage("plant1/fire/smoke-damper-1/cmd", b"1", on_refusal=refused.append))
        assert await wait_until(lambda: refused) == ["Not authorized"]


async def test_commands_are_applied_under_generated_acl(acl_site, tmp_path, caplog):
    site, broker = acl_site
    async with (
        FakeTasmotaDevice(broker.url, tmp_path, login=TEST_LOGIN),
        SystemHarness(site.directory, broker) as system,
    ):
        speed = (await system.get_reading("ahu-1", "fan_speed_pct"))["value"] + 5
        answer = await system.send_message(
            f"set the fan of ahu-1 to {speed}%", build_fan_call("ahu-1", speed)
        )
        assert (await system.decide_command(answer["commands"][0]))["outcome"] == "applied"

        async def has_good_reading():
            return (await system.get_reading("heater", "power"))["quality"] == "good"

        await wait_until(has_good_reading)
        await system.wait_for_outcome(await system.propose_command("heater", "set_power", True), "applied")
    assert "refused" not in caplog.text


def test_acl_is_regenerated_from_plant_file_and_keeps_other_logins(acl_site):
    site, _ = acl_site
    assert (write_mosquitto_files(site), is_acl_outdated(site)) == ([], False)
    site.plant_file.write_text(site.plant_file.read_text().replace("shed/heater", "barn/heater"))
    site = Site(site.directory)
    assert is_acl_outdated(site)
    assert write_mosquitto_files(site) == ["mosquitto/acl"]
    acl = (site.directory / "mosquitto" / "acl").read_text()
    assert acl.startswith("user mine\n")
    assert ("barn/heater" in acl, "shed/heater" in acl) == (True, False)


async def test_command_is_blocked_when_broker_denies_publish(tmp_path, monkeypatch):
    monkeypatch.setenv("MY_PASSWORD", "secret")
    acl = "user mine\ntopic agent/#\ntopic site/+/state\ntopic read site/#\n"
    with MosquittoBroker(tmp_path / "broker", users={"mine": "secret"}, acl=acl) as broker:
        logins = dict.fromkeys(("control", "console"), TEST_LOGIN)
        site = create_fan_site(
            tmp_path / "site", broker.url, "fan", broker={"url": broker.url, "logins": logins}
        )
        async with create_system_harness(site, broker) as system:
            command = await system.propose_command("fan", "set", True)
            await system.decide_command(command)
            assert "Not authorized" in (await system.wait_for_outcome(command, "blocked"))["summary"]


class TestLiveDiagnostics:
    async def test_healthy_site_has_no_diagnostics_and_roles_stay_connected(self, system):
        code, report = await run_cli("check", "--live", "--seconds", 2, "--site", system.site.directory)
        assert (code, report["findings"]) == (0, [])
        assert "already connected" not in system.mosquitto.log.read_text()

    async def test_retained_commands_silent_devices_bad_fields_and_clock_skew_are_reported(
        self, tmp_path, mosquitto
    ):
        site = create_fan_site(tmp_path / "site", mosquitto.url, "gate", "mute", "odd", "tank")
        async with RecordingClient(mosquitto.url, tmp_path) as devices:
            devices.publish_payload("site/gate/cmd", b'{"value": true}', retain=True)
            devices.publish_payload("site/tank/state", b'{"on": true, "rpm": 1}', retain=True)
            await devices.drain()
            check_task = asyncio.create_task(get_diagnostics_by_kind(site))
            while not (await asyncio.wait([check_task], timeout=0.05))[0]:
                devices.publish_payload(
                    "site/odd/state", encode_payload({"on": "maybe", "RPM": 5, "ts": time.time() + 120})
                )
        diagnostics = check_task.result()
        assert {kind: finding.devices for kind, finding in diagnostics.items()} == {
            "retained_command": ("gate",),
            "never_heard": ("gate", "mute"),
            "no_sign_of_life": ("tank",),
            **dict.fromkeys(("field_type", "field_missing", "clock"), ("odd",)),
        }
        assert "It does report RPM" in diagnostics["field_missing"].text
        assert "ahead of" in diagnostics["clock"].text

    async def test_no_data_diagnostic_mentions_permissions(self, tmp_path):
        with MosquittoBroker(tmp_path / "broker", acl="topic agent/#\n") as broker:
            diagnostics = await get_diagnostics_by_kind(
                create_fan_site(
                    tmp_path / "site", broker.url, "fan", broker={"url": broker.url, "protocol": "3.1.1"}
                )
            )
        assert (list(diagnostics), diagnostics["no_data"].level) == (["protocol", "no_data"], "fault")
        assert "permissions" in diagnostics["no_data"].text

    @pytest.mark.parametrize(
        ("options", "expected_error"),
        [({"users": {"a": "b"}}, "refused the login"), ({"tls": True}, "not trusted")],
    )
    async def test_rejected_login_or_certificate_is_reported_with_cause(
        self, tmp_path, options, expected_error
    ):
        with MosquittoBroker(tmp_path / "broker", **options) as broker:
            diagnostics = await get_diagnostics_by_kind(create_fan_site(tmp_path / "site", broker.url, "fan"))
        assert expected_error in diagnostics["connection"].text


@pytest.mark.parametrize("protocol", ["5", "3.1.1"])
async def test_fleet_larger_than_broker_queue_loads_fully_and_receives_updates(tmp_path, mosquitto, protocol):
    devices = {f"d{n}": {"kind": "fan", "topic": f"site/d{n}"} for n in range(3000)}
    broker = {"url": mosquitto.url, "protocol": protocol}
    plant = Plant.model_validate({"broker": broker, "kinds": {"fan": FAN}, "devices": devices})
    fleet, connection = Fleet(plant, time.time), MqttConnection(plant.broker, "watch", tmp_path)
    # At QoS 1, Mosquitto's queue limit always applies.
    connection.add_bulk_subscriptions([f"site/{name}/state" for name in devices], qos=1)
    connection.on_messages = fleet.handle_messages
    async with RecordingClient(mosquitto.url, tmp_path) as sender:
        for number in range(3000):
            sender.publish_payload(f"site/d{number}/state", json.dumps({"rpm": number}).encode(), retain=True)
        await sender.drain()
        async with open_connection(connection):
            assert [fleet.read_point(name, "rpm").value for name in devices] == list(range(3000))
            sender.publish_payload("site/d2999/state", b'{"rpm": -1}')
            await wait_until(lambda: fleet.read_point("d2999", "rpm").value == -1)


@pytest.mark.parametrize(
    "layout", ["site/d{0}/state", "b{1}/f{0}/d{0}/state", "d{0}/state", "x{1}/" + "{0}/" * 3 + "s"]
)
def test_at_most_100_wildcard_filters_cover_each_topic_layout(layout):
    topics = [layout.format(n, n % 7) for n in range(1500)] + ["alone/state"]
    filters = build_covering_filters(topics)
    assert len(filters) <= 100
    assert all(
        any(topic_matches_sub(topic_filter, topic) for topic_filter in filters) for topic in topics[::25]
    )


async def test_discovery_captures_more_retained_configs_than_broker_queue_limit(tmp_path, mosquitto):
    async with RecordingClient(mosquitto.url, tmp_path) as sender:
        for number in range(3000):
            sender.publish_payload(
                f"homeassistant/sensor/d{number}/config", encode_payload({"name": "x" * 500}), retain=True
            )
        await sender.drain()
    capture = await scan_broker(create_empty_site(tmp_path / "site", mosquitto.url), 0.1)
    assert len(capture.payloads) == 3000
