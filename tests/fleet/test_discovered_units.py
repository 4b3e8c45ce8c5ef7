"""Units and scale direction of discovered points."""

import pytest

from handrail.console.value_parser import parse_entered_value
from handrail.intents.quantities import Quantity, build_unit_index
from handrail.plant.loader import parse_plant
from handrail.plant.units import convert_unit
from tests.fleet.fake_devices import TASMOTA_CONFIG
from tests.fleet.harness import run_discovery
from tests.fleet.test_discovery import (
    build_entity_config,
    build_expose,
    build_zigbee_announcement,
    create_discovered_fleet,
)

UNITS_BY_FIELD = {
    **{"kW": "kW", "kWh": "kWh", "KW": "kW", "KWH": "kWh", "kwh": "kWh", "power_kW": "kW", "PowerKW": "kW"},
    **{"totalKWh": "kWh", "activePowerkW": "kW", "Energy (kWh)": "kWh", "power_k_w": "kW", "powerW": "W"},
    **{"MW": "MW", "mW": "mW", "MWh": "MWh", "mWh": "mWh", "GWh": "GWh", "kV": "kV", "cell_mV": "mV"},
    **{
        "kPa": "kPa",
        "hPa": "hPa",
        "MPa": "MPa",
        "mbar": "mbar",
        "mBar": "mbar",
        "kHz": "kHz",
        "loop_mA": "mA",
    },
    **{"kVA": "kVA", "kVAr": "kvar", "kVArh": "kvarh", "battery_mv": "mV", "tempC": "degC", "degF": "degF"},
    # The prefix, or whether it is a unit at all, is uncertain.
    **dict.fromkeys(
        ("power_mw", "nW", "peakW", "price_per_kWh", "EUR/kWh", "phase_w", "current_V", "PV", "UV")
    ),
}


def test_unit_inferred_from_field_name_keeps_prefix(tmp_path):
    plant, _ = run_discovery(tmp_path, {"site/meter": dict.fromkeys(UNITS_BY_FIELD, 310)})
    points = plant.get_kind("meter").points.values()
    assert {point.wire.field: point.unit for point in points} == UNITS_BY_FIELD


def test_unit_inferred_from_topic_level_keeps_prefix(tmp_path):
    plant, _ = run_discovery(tmp_path, {"site/meter/kW": b"310", "site/meter/kWh": b"500000"})
    assert [point.unit for point in plant.get_kind("meter").points.values()] == ["kW", "kWh"]


def test_unit_index_omits_units_that_differ_only_in_case():
    points = "{a: {type: number, unit: mW}, b: {type: number, unit: MW}, c: {type: number, unit: delta_K}}"
    index = build_unit_index(parse_plant(f"kinds: {{k: {{points: {points}}}}}"))
    assert (index.get(("mw",)), index["k",]) == (None, "K")


def build_number(**config):
    return build_entity_config(
        "number", "d", stat_t="a/d/state", cmd_t="a/d/set", min=-20, max=20, step=0.1, **config
    )


CALIBRATION = build_expose("local_temperature_calibration", "numeric", unit="°C", value_min=-20, value_max=20)


@pytest.mark.parametrize(
    ("messages", "expected"),
    [
        (build_number(name="Trim", dev_cla="temperature_delta", unit_of_meas="°C"), 1.1),
        (build_number(name="Trim", dev_cla="temperature_delta", unit_of_meas="K"), 1.1),
        (build_number(name="Trim", dev_cla="temperature_delta", unit_of_meas="°F"), 2),
        (build_number(name="Hysteresis", dev_cla="temperature", unit_of_meas="°C"), 1.1),
        (build_zigbee_announcement(d=[CALIBRATION | {"value_step": 0.1}]), 1.1),
        (build_number(name="Setpoint", dev_cla="temperature", unit_of_meas="°C"), -16.7),
    ],
)
def test_temperature_difference_is_converted_without_scale_offset(tmp_path, messages, expected):
    (action_name,) = run_discovery(tmp_path, messages)[0].get_kind("d").declared_actions
    plant = create_discovered_fleet(tmp_path, messages, action_name).fleet.plant
    assert parse_entered_value(plant, "d", action_name, "2 °F") == expected
    unit = plant.get_target_point("d", action_name).unit
    assert Quantity(2, "degF").convert_to(unit) == pytest.approx(expected, abs=0.05)


def test_temperature_difference_reading_converts_as_difference():
    assert convert_unit(5, "delta_degC", "degF") == pytest.approx(9)


def build_valve(**config):
    return build_entity_config(
        "valve", "d", stat_t="a/d/position", cmd_t="a/d/set", reports_position=True, **config
    )


def build_cover(**config):
    return build_entity_config("cover", "d", pos_t="a/d/position", set_pos_t="a/d/set", **config)


@pytest.mark.parametrize("build_config", [build_valve, build_cover])
@pytest.mark.parametrize(("closed", "half", "opened"), [(90, 45, 0), (0, 45, 90), (10, 5, 0), (254, 127, 0)])
def test_position_0_is_closed_and_100_is_open(tmp_path, build_config, closed, half, opened):
    harness = create_discovered_fleet(
        tmp_path, build_config(position_open=opened, position_closed=closed), "set_position"
    )
    for percentage, raw in ((0, closed), (50, half), (100, opened)):
        assert harness.encode_test_command("set_position", percentage).payload == str(raw).encode()
        harness.receive_message("a/d/position", raw)
        assert harness.read_value_and_quality("position") == (percentage, "good")
    assert harness.acks == ["applied"] * 3


def test_coarse_position_scale_sets_action_step(tmp_path):
    harness = create_discovered_fleet(tmp_path, build_valve(pos_open=0, pos_clsd=4), "set_position")
    assert harness.fleet.plant.get_action("d", "set_position").step == 25


def test_every_commanded_position_equals_its_reported_value_within_noise(tmp_path):
    harness = create_discovered_fleet(tmp_path, build_valve(pos_open=0, pos_clsd=90), "set_position")
    point = harness.fleet.plant.get_kind("d").points["position"]
    for percentage in range(101):
        harness.receive_message(
            "a/d/position", harness.encode_test_command("set_position", percentage).payload
        )
        assert point.is_same_value(harness.read_value_and_quality("position")[0], percentage)


@pytest.mark.parametrize(("build_config", "key"), [(build_valve, "cmd_tpl"), (build_cover, "set_pos_tpl")])
def test_command_template_receives_percentage_and_scaled_value(tmp_path, build_config, key):
    template = "{{ position }},{{ value }},{{ position_open }},{{ position_closed }}"
    harness = create_discovered_fleet(
        tmp_path, build_config(pos_open=0, pos_clsd=90, **{key: template}), "set_position"
    )
    assert harness.encode_test_command("set_position", 10).payload == b"10,81,0,90"


def test_position_template_receives_end_positions(tmp_path):
    template = "{{ position_closed if value == 'shut' else value }}"
    harness = create_discovered_fleet(tmp_path, build_cover(pos_open=0, pos_clsd=90, pos_tpl=template))
    harness.receive_message("a/d/position", b"shut")
    assert harness.read_value_and_quality("position") == (0, "good")


def test_only_the_inverted_tasmota_shutter_is_reversed(tmp_path):
    config = TASMOTA_CONFIG | {"dn": "d", "rl": [3, 3, 3, 3], "sho": [0, 1]}
    actions = "set_shutter1_position", "set_shutter2_position"
    harness = create_discovered_fleet(tmp_path, {"tasmota/discovery/AABBCCDDEEFF/config": config}, *actions)
    assert [harness.encode_test_command(action, 0).payload for action in actions] == [b"0", b"100"]
    harness.receive_message("shed/heater/stat/RESULT", {"Shutter2": {"Position": 100}})
    assert harness.read_value_and_quality("shutter2_position") == (0, "good")
