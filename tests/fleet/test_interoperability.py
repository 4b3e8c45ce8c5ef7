"""Interoperability of two dialects with third-party implementations, through the CLI."""

import asyncio
import subprocess
from pathlib import Path

import pytest
from ha_mqtt_discoverable import DeviceInfo, Settings
from ha_mqtt_discoverable.sensors import Number, NumberInfo, Sensor, SensorInfo, Switch, SwitchInfo
from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from tests.fleet.harness import create_empty_site, create_system_harness, enable_action, run_cli
from tests.support.system import wait_until

EDGE_NODE = Path(__file__).with_name("edge_node")


async def wait_for_reading(system, device, point, value, quality="good"):
    async def has_reading():
        reading = await system.get_reading(device, point)
        return (reading["value"], reading["quality"]) == (value, quality)

    await wait_until(has_reading)


@pytest.fixture
def paho(mosquitto):
    client = Client(CallbackAPIVersion.VERSION2)
    client.connect("127.0.0.1", mosquitto.port)
    client.loop_start()
    yield client
    client.disconnect()
    client.loop_stop()


async def test_home_assistant_discovery_with_ha_mqtt_discoverable(tmp_path, mosquitto, paho):
    def build_settings(info, **keys):
        device = DeviceInfo(name="Greenhouse", identifiers="greenhouse-1")
        entity = info(device=device, unique_id=keys["name"], **keys)
        return Settings(
            mqtt=Settings.MQTT(client=paho), entity=entity, manual_availability=info is SwitchInfo
        )

    await wait_until(paho.is_connected)
    mister = Switch(
        build_settings(SwitchInfo, name="Mister"),
        lambda _c, _u, message: {b"ON": mister.on, b"OFF": mister.off}[message.payload](),
    )
    target = Number(
        build_settings(NumberInfo, name="Target", min=10, max=30, step=0.5),
        lambda _c, _u, message: target.set_value(float(message.payload)),
    )
    air = Sensor(build_settings(SensorInfo, name="Air", device_class="temperature", unit_of_measurement="°C"))
    mister.off(), target.set_value(20), air.set_state(18.5), mister.set_availability(True)

    site = create_empty_site(tmp_path / "site", mosquitto.url)
    _, output = await run_cli("discover", "--write", "--seconds", 1, "--site", site.directory)
    assert list(output["devices"]) == ["greenhouse"]
    enable_action(site, "set_mister")
    enable_action(site, "set_target")
    async with create_system_harness(site, mosquitto) as system:
        mister.on(), target.set_value(21), air.set_state(19.5)  # It retains nothing, and sends only changes.
        await wait_for_reading(system, "greenhouse", "air", 19.5)
        await system.wait_for_outcome(
            await system.propose_command("greenhouse", "set_mister", False), "applied"
        )
        await system.wait_for_outcome(
            await system.propose_command("greenhouse", "set_target", 22.5), "applied"
        )
        assert (await system.propose_command("greenhouse", "set_target", 31))["decision"] == "rejected"
        mister.set_availability(False)
        await wait_for_reading(system, "greenhouse", "mister", False, "stale")


@pytest.fixture
async def tahu(mosquitto):
    if not (EDGE_NODE / "node_modules").exists():
        install = ["npm", "install", "--no-package-lock", "--ignore-scripts", "--no-audit", "--silent"]
        await asyncio.to_thread(subprocess.run, install, cwd=EDGE_NODE, check=True)
    node = await asyncio.create_subprocess_exec(
        "node", EDGE_NODE / "node.cjs", mosquitto.url, stdout=subprocess.PIPE
    )
    yield node
    if node.returncode is None:
        node.kill()
    await node.wait()


async def test_sparkplug_with_eclipse_tahu(tmp_path, mosquitto, tahu):
    assert await tahu.stdout.readline() == b"born\n"
    site = create_empty_site(tmp_path / "site", mosquitto.url)
    _, output = await run_cli("discover", "--write", "--seconds", 3, "--site", site.directory)
    assert output["kinds"]["freezer"]["points"]["setpoint"]["unit"] == "degC"
    enable_action(site, "set_setpoint")
    async with create_system_harness(site, mosquitto) as system:
        await wait_for_reading(system, "freezer", "setpoint", -18)
        await wait_for_reading(system, "freezer", "air_temperature", -17.3)
        await system.wait_for_outcome(await system.propose_command("freezer", "set_setpoint", -22), "applied")
        assert await tahu.stdout.readline() == b"-22\n"
        tahu.kill()
        await tahu.wait()
        await wait_for_reading(system, "freezer", "setpoint", -22, "stale")
