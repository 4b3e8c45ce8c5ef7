"""Event points: an event ages from when it occurred, and an idle button is healthy."""

import time

import pytest

from handrail.console.device_health import get_device_health
from handrail.errors import HandrailError
from handrail.fleet.diagnostics import run_live_diagnostics
from handrail.plant.site import Site
from handrail.watch.alarms import conditions
from tests.fleet.fake_devices import FakeDevice
from tests.fleet.harness import (
    NOW,
    FleetHarness,
    create_empty_site,
    create_single_device_fleet,
    create_system_harness,
    run_discovery,
)
from tests.fleet.test_dialects import format_iso_time
from tests.fleet.test_dialects_end_to_end import discover_on_broker
from tests.fleet.test_discovery import LAMP, build_expose, build_zigbee_announcement, create_discovered_fleet
from tests.support.system import wait_until

HOUR = 3600
TOPIC = "zigbee2mqtt/d"
ACTION = build_expose("action", "enum", 1, values=["single", "double", "recall_*"])
BUTTON = [ACTION, build_expose("battery", "numeric", 1), build_expose("action_duration", "numeric", 1)]


def build_battery_announcement(**devices):
    messages = build_zigbee_announcement(**devices)
    for entry in messages["zigbee2mqtt/bridge/devices"]:
        entry["power_source"] = "Battery"
    return messages


@pytest.fixture
def button(tmp_path):
    return create_discovered_fleet(tmp_path, build_battery_announcement(d=BUTTON))


def read_last_event(harness: FleetHarness):
    reading = harness.fleet.read_point("d", "action")
    return reading.value, reading.age_s, str(reading.quality)


def get_health_summary(harness: FleetHarness):
    """Returns (console health, watch's liveness result, the points that raise the stale alarm)."""
    plant, readings = harness.fleet.plant, harness.fleet.read_all("d")
    health = get_device_health(plant.get_kind("d"), readings)
    return (
        health,
        conditions.is_alive(plant, "d", readings),
        conditions.find_unavailable_points(plant, "d", readings, ()),
    )


@pytest.mark.parametrize("later_fields", [{}, {"action": ""}, {"action": None}])
def test_event_age_is_reset_only_by_new_event(button: FleetHarness, later_fields):
    button.receive_message(TOPIC, {"action": "single", "battery": 90})
    button.advance_clock(60)
    button.receive_message(TOPIC, {"battery": 90, **later_fields})
    assert read_last_event(button) == ("single", 60, "good")
    button.receive_message(TOPIC, {"action": "single", "battery": 90})
    assert read_last_event(button) == ("single", 0, "good")


def test_idle_button_is_healthy_until_reports_stop(button: FleetHarness):
    button.receive_message(TOPIC, {"action": "double", "battery": 90})
    for _ in range(7):
        button.advance_clock(24 * HOUR)
        assert get_health_summary(button) == ("ok", True, [])
        button.receive_message(TOPIC, {"battery": 90})
    assert read_last_event(button) == ("double", 7 * 24 * HOUR, "good")
    button.advance_clock(26 * HOUR)
    assert get_health_summary(button)[:2] == ("offline", False)


def test_sensor_with_button_keeps_default_stale_timeout(tmp_path):
    plant, _ = run_discovery(
        tmp_path, build_battery_announcement(d=[*BUTTON, build_expose("temperature", "numeric", 1)])
    )
    assert list(plant.get_kind("d").points) == ["action", "battery", "temperature"]
    assert plant.get_stale_timeout("d", "temperature") == 2 * HOUR


def test_retained_event_is_stored_only_with_timestamp(button: FleetHarness):
    button.receive_message(TOPIC, {"action": "single", "battery": 90}, retained=True)
    assert read_last_event(button) == (None, None, "missing")
    for retained in (True, False):
        button.receive_message(
            TOPIC, {"action": "single", "last_seen": format_iso_time(NOW - HOUR)}, retained=retained
        )
        assert read_last_event(button) == ("single", HOUR, "good")


def test_unlisted_event_value_maps_to_other(button: FleetHarness):
    button.receive_message(TOPIC, {"action": "recall_3", "battery": 90})
    assert (read_last_event(button), get_health_summary(button)) == (("other", 0, "good"), ("ok", True, []))


@pytest.mark.parametrize("gap", ["connection", "bridge", "garbage"])
def test_event_is_missing_and_device_is_healthy_after_message_gap(button: FleetHarness, gap):
    button.receive_message(TOPIC, {"action": "single", "battery": 90})
    if gap == "connection":
        button.fleet.cache.handle_connection_change(False)
        button.fleet.cache.handle_connection_change(True)
    elif gap == "bridge":
        button.receive_message("zigbee2mqtt/bridge/state", b"offline")
        button.receive_message("zigbee2mqtt/bridge/state", b"online")
    else:
        button.receive_message(TOPIC, b'{"action": "dou')
    button.advance_clock(10)
    button.receive_message(TOPIC, {"battery": 90})
    assert (read_last_event(button), get_health_summary(button)) == (
        (None, None, "missing"),
        ("ok", True, []),
    )


def test_event_during_bridge_cache_replay_is_new(button: FleetHarness):
    button.receive_message("zigbee2mqtt/bridge/state", b"offline")
    button.receive_message("zigbee2mqtt/bridge/state", b"online")
    button.receive_message(TOPIC, {"action": "single", "battery": 90})
    assert (read_last_event(button), button.read_value_and_quality("battery")) == (
        ("single", 0, "good"),
        (90, "unverified"),
    )


@pytest.mark.parametrize(
    ("keys", "actions", "expected_error"),
    [
        ("", "{set: {sets: press}}", "cannot be set"),
        ("", "{set: {sets: power, require: press == 'a'}}", "past event"),
        ("alarm: a,", "{}", "never clear"),
    ],
)
def test_event_point_is_rejected_in_actions_interlocks_and_alarms(keys, actions, expected_error):
    points = (
        f"{{power: {{type: boolean}}, press: {{type: enum, values: a, {keys} wire: {{reports: events}}}}}}"
    )
    with pytest.raises(HandrailError, match=expected_error):
        create_single_device_fleet("zigbee2mqtt", "z/d", points, actions)


def test_unreported_property_is_not_drafted(tmp_path):
    plant, _ = run_discovery(
        tmp_path, build_zigbee_announcement(d=[*LAMP, build_expose("effect", "enum", 2, values=["blink"])])
    )
    assert list(plant.get_kind("d").declared_actions) == ["set_state", "set_brightness"]


class FakeDoorbell(FakeDevice):
    def publish_periodic_report(self):
        self.publish_value("zigbee2mqtt/doorbell", {"battery": 90})


async def test_discovered_doorbell_events_are_read_and_recorded(tmp_path, mosquitto):
    site = create_empty_site(tmp_path / "site", mosquitto.url)
    async with FakeDoorbell(mosquitto.url, tmp_path) as bell:
        for topic, payload in build_battery_announcement(doorbell=BUTTON).items():
            bell.publish_value(topic, payload, retain=True)
        await discover_on_broker(site, bell)
        bell.publish_value(
            "zigbee2mqtt/doorbell", {"battery": 90, "last_seen": format_iso_time(time.time())}, retain=True
        )
        assert await run_live_diagnostics(Site(site.directory), 0.5) == []

        async with create_system_harness(site, mosquitto, ["control", "console", "watch"]) as system:
            bell.publish_value("zigbee2mqtt/doorbell", {"battery": 90, "action": "double"})
            bell.publish_value("zigbee2mqtt/doorbell", {"battery": 89, "action": ""})

            async def has_received_both():
                return (await system.get_reading("doorbell", "battery"))["value"] == 89

            await wait_until(has_received_both)
            reading = await system.get_reading("doorbell", "action")
            assert (reading["value"], reading["quality"]) == ("double", "good")

            async def get_recorded_summary():
                summary = await system.get(
                    "tools/history", device="doorbell", point="action", start=0, end=time.time()
                )
                return summary["count"] and summary

            summary = await wait_until(get_recorded_summary)
            assert (summary["count"], summary["last"][1]) == (1, "double")
