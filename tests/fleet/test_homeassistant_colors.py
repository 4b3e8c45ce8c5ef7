"""Reading and confirming the colour of Home Assistant lights."""

import json

import pytest

from handrail.plant.site import Site
from tests.fleet.fake_devices import FakeDevice
from tests.fleet.harness import FleetHarness, create_empty_site, create_system_harness, enable_action
from tests.fleet.test_dialects_end_to_end import discover_on_broker
from tests.fleet.test_discovery import build_entity_config, create_discovered_fleet
from tests.support.system import wait_until


def build_light_config(**config):
    return build_entity_config("light", "d", stat_t="n/d/state", cmd_t="n/d/set", **config)


def read_color_values(harness: FleetHarness):
    readings = harness.fleet.read_all("d")
    return {
        name: r.value for name, r in readings.items() if name not in ("state", "brightness", "color_temp")
    }


@pytest.mark.parametrize(
    ("config", "payload", "expected"),
    [
        (
            {"rgb_stat_t": "n/d/c"},
            b"255, 0, 0",
            {"color": "red", "channel_r": 255, "channel_g": 0, "channel_b": 0},
        ),
        (
            {"rgb_stat_t": "n/d/c", "rgb_val_tpl": "{{ value_json.rgb | join(',') }}"},
            {"rgb": [1, 2, 3]},
            {"color": "other", "channel_r": 1, "channel_g": 2, "channel_b": 3},
        ),
        (
            {"rgbww_stat_t": "n/d/c"},
            b"0,0,255,4",
            {"color": "other", "channel_r": 0, "channel_g": 0, "channel_b": 255}
            | {"channel_c": 4, "channel_w": None},
        ),
        ({"hs_stat_t": "n/d/c"}, b"240.5,80", {"hue": 240.5, "saturation": 80}),
        (
            {"schema": "json", "sup_clrm": ["xy", "color_temp"]},
            {"color_mode": "xy", "color": {"x": 0.3, "y": 0.4}},
            {"channel_x": 0.3, "channel_y": 0.4, "color_mode": "xy"},
        ),
        (
            {"schema": "json", "rgb": True},
            {"color": {"r": 0, "g": 255.0, "b": 0}},
            {"color": "green", "channel_r": 0, "channel_g": 255, "channel_b": 0},
        ),
        (
            {
                "schema": "template",
                "cmd_on_tpl": "on",
                "cmd_off_tpl": "off",
                "r_tpl": "{{ value_json.c[0] }}",
            },
            {"c": [7, 8, 9]},
            {"channel_r": 7},
        ),
    ],
)
def test_each_light_schema_maps_to_typed_points(tmp_path, config, payload, expected):
    harness = create_discovered_fleet(tmp_path, build_light_config(**config))
    harness.receive_message("n/d/state" if "schema" in config else "n/d/c", payload)
    assert read_color_values(harness) == expected


def test_color_stays_good_while_light_is_active(tmp_path):
    harness = create_discovered_fleet(tmp_path, build_light_config(hs_stat_t="n/d/c"))
    harness.receive_message("n/d/c", b"240,80")
    harness.advance_clock(3600)
    harness.receive_message("n/d/state", b"ON")
    assert harness.read_value_and_quality("hue") == (240, "good")


def test_named_color_sends_all_channels_and_only_exact_values_confirm_it(tmp_path):
    template = '{"rgb": {{ [red, green, blue] }}, "white": {{ white }} }'
    config = build_light_config(rgbw_stat_t="n/d/c", rgbw_cmd_t="n/d/c/set", rgbw_cmd_tpl=template)
    harness = create_discovered_fleet(tmp_path, config, "set_color")
    assert json.loads(harness.encode_test_command("set_color", "orange").payload) == {
        "rgb": [255, 128, 0],
        "white": 0,
    }
    harness.receive_message("n/d/c", b"255,128,0,0", retained=True)
    harness.receive_message("n/d/c", b"255,128,0,200")
    assert harness.acks == []
    harness.receive_message("n/d/c", b"255,128,0,0")
    assert harness.acks == ["applied"]


def test_channels_reported_in_another_mode_do_not_set_or_confirm_color(tmp_path):
    harness = create_discovered_fleet(
        tmp_path, build_light_config(schema="json", sup_clrm=["rgb", "color_temp"]), "set_color"
    )
    red = {"r": 255, "g": 0, "b": 0}
    assert json.loads(harness.encode_test_command("set_color", "red").payload) == {
        "state": "ON",
        "color": red,
    }
    harness.receive_message("n/d/state", {"color": red})
    harness.receive_message("n/d/state", {"color_mode": "color_temp", "color": red})
    assert (harness.acks, harness.read_value_and_quality("color")) == ([], ("other", "good"))
    harness.receive_message("n/d/state", {"color_mode": "rgb", "color": red})
    assert harness.acks == ["applied"]


@pytest.mark.parametrize(
    "config",
    [
        {"rgb_stat_t": "n/d/c", "rgb_cmd_t": "n/d/c/set", "clr_temp_cmd_t": "n/d/ct/set"},
        {"schema": "json", "rgb": True, "color_temp": True},
    ],
)
def test_color_is_read_only_when_reports_lack_color_mode(tmp_path, config):
    kind = create_discovered_fleet(tmp_path, build_light_config(**config)).fleet.plant.get_kind("d")
    assert ("channel_r" in kind.points, "color" in kind.points) == (True, False)
    assert list(kind.declared_actions) == ["set_state"]


class FakeLamp(FakeDevice):
    subscribed_topics = ("n/d/set",)
    color = {"r": 9, "g": 9, "b": 9}

    def publish_periodic_report(self):
        self.publish_value("n/d/state", {"state": "ON", "color_mode": "rgb", "color": self.color})

    def handle_message(self, topic, payload):
        self.commands.append(json.loads(payload)["color"])
        self.color = self.commands[-1] if self.is_responsive else self.color
        self.publish_periodic_report()


async def test_discovered_lamp_applies_color_command(tmp_path, mosquitto):
    site = create_empty_site(tmp_path / "site", mosquitto.url)
    async with FakeLamp(mosquitto.url, tmp_path) as lamp:
        config = build_light_config(
            schema="json", sup_clrm=["rgb", "color_temp"], dev={"ids": "x", "name": "Lamp"}
        )
        lamp.publish_value(*config.popitem(), retain=True)
        await discover_on_broker(site, lamp)
        enable_action(Site(site.directory), "set_color")
        async with create_system_harness(site, mosquitto, ["control", "console", "agent"]) as system:

            async def has_good_reading():
                return (await system.get_reading("lamp", "color"))["quality"] == "good"

            lamp.publish_periodic_report()
            await wait_until(has_good_reading)
            call = "set_color", {"device_id": "lamp", "value": "blue", "reason": "Asked for."}
            (command,) = (await system.send_message("set the lamp to blue", call))["commands"]
            await system.wait_for_outcome(command, "applied")
            assert (await system.propose_command("lamp", "set_color", "other"))["decision"] == "rejected"
            assert "other" not in (await system.propose_command("lamp", "set_color", "teal"))["reason"]
            turned_off = await system.propose_command("lamp", "set_state", False)
            assert (turned_off["decision"], "enabled: true" in turned_off["reason"]) == ("rejected", True)
            lamp.is_responsive = False
            assert (await system.propose_command("lamp", "set_color", "red"))["outcome"] == "unconfirmed"
            assert lamp.commands == [{"r": 0, "g": 0, "b": 255}, {"r": 255, "g": 0, "b": 0}]
