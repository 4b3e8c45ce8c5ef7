"""The tool list for a plant. A schema is only a hint to the model: no call is altered to match it."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from handrail.domain.requests import MAX_REASON_LENGTH
from handrail.plant.kinds import Action, DeviceKind
from handrail.plant.plant import READ_TOOL_PREFIX, Plant
from handrail.plant.units import get_unit_symbol, is_difference_unit
from handrail.tools.inventory import get_writable_actions
from handrail.tools.proposals import PROPOSE_CHANGES, ProposeChangesArguments
from handrail.tools.read_functions import READ_FUNCTIONS, get_device_text
from handrail.tools.registry import JsonSchema, build_schema, get_description

MAX_ENUMERATED_DEVICES = 50
GET_COMMAND = "get_command"  # A read tool that only outside models have.


@dataclass(frozen=True)
class ToolSpec:
    name: str
    description: str
    schema: JsonSchema


def is_read_tool(name: str) -> bool:
    return name.startswith(READ_TOOL_PREFIX)


def build_tool_specs(plant: Plant, device_ids: Collection[str]) -> list[ToolSpec]:
    """Every read function, a tool for each action of `device_ids`, and propose_changes.

    A schema enumerates names only if it can list all of them. With a partial list, a model would
    substitute a listed name for the one that the operator meant.
    """
    is_whole_plant = len(device_ids) == len(plant.devices)
    enumerate_ids = is_whole_plant and len(device_ids) <= MAX_ENUMERATED_DEVICES
    return [
        *_build_read_specs(plant, enumerate_ids=enumerate_ids, enumerate_metrics=is_whole_plant),
        *_build_action_specs(plant, device_ids, enumerate_ids=enumerate_ids),
        ToolSpec(
            PROPOSE_CHANGES, get_description(ProposeChangesArguments), build_schema(ProposeChangesArguments)
        ),
    ]


def _build_read_specs(plant: Plant, *, enumerate_ids: bool, enumerate_metrics: bool) -> Iterator[ToolSpec]:
    kinds = {device.kind for device in plant.devices.values()}
    points = [item for kind in kinds for item in plant.kinds[kind].points.items()]
    for name, entry in READ_FUNCTIONS.functions.items():
        reads_text = entry.function is get_device_text
        metrics = {metric for metric, point in points if (point.type == "text") == reads_text}
        if reads_text and not metrics:
            continue
        overrides = {
            "device_id": _build_string_schema(plant.devices if enumerate_ids else ()),
            "metric": _build_string_schema(metrics if enumerate_metrics else ()),
        }
        properties = {key: overrides.get(key, value) for key, value in entry.schema["properties"].items()}
        yield ToolSpec(name, get_description(entry.function), entry.schema | {"properties": properties})


def _build_action_specs(
    plant: Plant, device_ids: Collection[str], *, enumerate_ids: bool
) -> Iterator[ToolSpec]:
    devices_by_action = defaultdict(list)
    for device_id in device_ids:
        for name in get_writable_actions(plant, device_id):
            devices_by_action[name].append(device_id)
    devices_by_action.pop(PROPOSE_CHANGES, None)  # An action of that name is set through propose_changes.
    for name, action_device_ids in sorted(devices_by_action.items()):
        kind_names = sorted({plant.devices[device_id].kind for device_id in action_device_ids})
        value_schemas: list[JsonSchema] = []
        for kind in (plant.kinds[kind_name] for kind_name in kind_names):
            if (value_schema := _build_value_schema(kind, kind.actions[name])) not in value_schemas:
                value_schemas.append(value_schema)
        action = plant.kinds[kind_names[0]].actions[name]
        properties = {
            "device_id": _build_string_schema(action_device_ids if enumerate_ids else ()),
            action.parameter: value_schemas[0] if len(value_schemas) == 1 else {"anyOf": value_schemas},
            "reason": {"type": "string", "maxLength": MAX_REASON_LENGTH},
        }
        schema = {
            "type": "object",
            "properties": properties,
            "required": list(properties),
            "additionalProperties": False,
        }
        yield ToolSpec(name, action.description or f"Set {action.sets}.", schema)


def _build_string_schema(values: Collection[str]) -> JsonSchema:
    return {"type": "string", "enum": sorted(values)} if values else {"type": "string"}


def _build_value_schema(kind: DeviceKind, action: Action) -> JsonSchema:
    point = kind.points[action.sets]
    if point.type == "enum":
        return {"type": "string", "enum": list(action.values or point.values)}
    if point.type == "boolean":
        aliases = "; ".join(f"{value}: {', '.join(words)}" for value, words in point.value_aliases.items())
        return {"type": "boolean", "description": aliases or f"The new value of {action.sets}."}
    unit = (
        f" in {get_unit_symbol(point.unit)}{', as a difference' * is_difference_unit(point.unit)}"
        if point.unit
        else ""
    )
    step = f", in steps of {action.step:g}" if action.step else ""
    return {
        "type": point.type,
        "minimum": point.normalize_value(action.min or 0),
        "maximum": point.normalize_value(action.max or 0),
        "description": f"The new absolute value{unit}{step}.",
    }
