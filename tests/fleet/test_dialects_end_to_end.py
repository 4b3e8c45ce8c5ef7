"""From discovery to a confirmed command, through real roles on a real broker."""

import asyncio

import pytest

from handrail.fleet.discovery.draft_builder import DraftBuilder
from handrail.fleet.discovery.merge import DiscoveryMerge
from handrail.fleet.discovery.scanner import scan_broker
from handrail.plant.site import Site
from tests.fleet import fake_devices
from tests.fleet.harness import create_empty_site, create_system_harness, enable_action
from tests.support.mqtt import RecordingClient
from tests.support.system import wait_until

DIALECTS = {
    "mapped": fake_devices.FakeMappedDevice,
    "homeassistant": fake_devices.FakeHomeAssistantDevice,
    "zigbee2mqtt": fake_devices.FakeZigbee2MqttDevice,
    "tasmota": fake_devices.FakeTasmotaDevice,
    "shelly": fake_devices.FakeShellyDevice,
    "sparkplug": fake_devices.FakeSparkplugDevice,
}
# Discovery cannot infer commands from payloads, so the user writes the action.
MAPPED_ACTION = (
    "    actions:\n      set_relay_on: {enabled: false, sets: relay_on, send: {topic: ~/set, field: relay}}\n"
)


async def discover_on_broker(site, device: fake_devices.FakeDevice):
    scan_task = asyncio.create_task(scan_broker(site, 1.5))
    while not (await asyncio.wait([scan_task], timeout=0.1))[0]:
        device.publish_periodic_report()
    DiscoveryMerge(site, DraftBuilder(scan_task.result(), site.plant)).write_files()
    return Site(site.directory).plant


@pytest.mark.parametrize("dialect", DIALECTS)
async def test_device_is_discovered_read_commanded_and_detected_offline(dialect, tmp_path, mosquitto):
    site = create_empty_site(tmp_path / "site", mosquitto.url)
    async with DIALECTS[dialect](mosquitto.url, tmp_path) as device:
        device.publish_announcement()
        plant = await discover_on_broker(site, device)
        ((name, entry),) = plant.devices.items()
        assert (entry.dialect, plant.get_kind(name).actions, device.commands) == (dialect, {}, [])

        if dialect == "mapped":
            site.plant_file.write_text(
                site.plant_file.read_text().replace("devices:", MAPPED_ACTION + "devices:")
            )
        action = f"set_{device.point}"
        enable_action(site, action)

        async with create_system_harness(site, mosquitto) as system:

            async def has_reading(point, value, quality="good"):
                reading = await system.get_reading(name, point)
                return (reading["value"], reading["quality"]) == (value, quality)

            device.publish_periodic_report()
            await wait_until(lambda: has_reading(device.temperature_point, 21.5))
            await wait_until(lambda: has_reading(device.point, False))

            await system.wait_for_outcome(await system.propose_command(name, action, True), "applied")
            await wait_until(lambda: has_reading(device.point, True))

            device.is_responsive = False
            assert (await system.propose_command(name, action, False))["outcome"] == "unconfirmed"

            device.publish_will()
            await wait_until(lambda: has_reading(device.point, True, "stale"))
            command = await system.propose_command(name, action, False)
            assert command["outcome"] == "pending"
            await system.decide_command(command)
            assert "offline" in (await system.wait_for_outcome(command, "blocked"))["summary"]
            assert device.commands == [True, False]

        async with RecordingClient(mosquitto.url, tmp_path, *device.subscribed_topics) as late_subscriber:
            assert late_subscriber.received_messages == []


async def test_late_starting_role_gets_state_through_control(tmp_path, mosquitto):
    site = create_empty_site(tmp_path / "site", mosquitto.url)
    async with fake_devices.FakeTasmotaDevice(mosquitto.url, tmp_path) as device:
        device.publish_announcement()
        await discover_on_broker(site, device)
        async with (
            RecordingClient(mosquitto.url, tmp_path, "shed/heater/stat/STATUS11") as watcher,
            create_system_harness(site, mosquitto, ["control"]) as system,
        ):
            await wait_until(lambda: watcher.received_messages)
            await system.start_role("console")

            async def has_good_reading():
                return (await system.get_reading("heater", "state"))["quality"] == "good"

            await wait_until(has_good_reading)


async def test_agent_commands_discovered_device_by_announced_name(tmp_path, mosquitto):
    site = create_empty_site(tmp_path / "site", mosquitto.url)
    async with fake_devices.FakeShellyDevice(mosquitto.url, tmp_path) as device:
        device.publish_announcement()
        await discover_on_broker(site, device)
        enable_action(site, "set_state")
        async with create_system_harness(site, mosquitto, ["control", "console", "agent"]) as system:

            async def has_good_reading():
                return (await system.get_reading("heater", "state"))["quality"] == "good"

            await wait_until(has_good_reading)
            call = "set_state", {"device_id": "heater", "value": True, "reason": "Asked for."}
            (command,) = (await system.send_message("turn on the heater", call))["commands"]
            await system.wait_for_outcome(command, "applied")
