"""The tool list and its JSON schemas."""

import json

from handrail.plant.plant import Plant
from handrail.tools.specs import build_tool_specs
from tests.support.sample_plant import PLANT


def build_schemas(plant, device_ids=None):
    return {spec.name: spec.schema for spec in build_tool_specs(plant, device_ids or plant.devices)}


def test_action_schema_has_the_limits_and_omits_critical_devices():
    schemas = build_schemas(PLANT)
    fan = schemas["set_fan_speed"]
    assert (fan["required"], fan["additionalProperties"]) == (["device_id", "speed_pct", "reason"], False)
    assert (fan["properties"]["speed_pct"]["minimum"], fan["properties"]["speed_pct"]["maximum"]) == (20, 90)
    assert schemas["set_position"]["properties"]["device_id"]["enum"] == ["damper-1", "valve-7"]


def test_read_schema_follows_the_signature():
    schemas = build_schemas(PLANT)
    assert schemas["get_recent_readings"]["required"] == ["device_id", "metric", "minutes"]
    assert "note" not in schemas["get_recent_readings"]["properties"]["metric"]["enum"]
    assert schemas["get_device_text"]["properties"]["metric"]["enum"] == ["note"]
    assert schemas["get_past_commands"] == {
        "type": "object",
        "properties": {
            "device_ids": {"type": "array", "items": {"type": "string"}},
            "mine": {"type": "boolean"},
            "limit": {"type": "integer", "minimum": 1, "maximum": 20},
        },
        "required": [],
        "additionalProperties": False,
    }


def test_change_schema_is_inlined():
    schema = build_schemas(PLANT)["propose_changes"]
    assert schema["properties"]["changes"]["items"]["required"] == ["device_id", "action", "value"]
    assert "$" not in json.dumps(schema)


def test_a_subset_of_devices_offers_its_actions_and_enumerates_no_names():
    schemas = build_schemas(PLANT, ["ahu-1"])
    assert [name for name in schemas if name.startswith("set_")] == ["set_fan_speed"]
    assert "ahu-1" not in json.dumps(schemas)
    assert schemas["get_fleet_readings"]["properties"]["metric"] == {"type": "string"}


def test_tool_list_does_not_grow_with_the_device_count():
    def build_plant(device_count):
        devices = {f"u-{number}": {"kind": "ahu", "topic": f"u/{number}"} for number in range(device_count)}
        return Plant(kinds=PLANT.kinds, devices=devices)

    assert build_schemas(build_plant(2000)) == build_schemas(build_plant(51))
