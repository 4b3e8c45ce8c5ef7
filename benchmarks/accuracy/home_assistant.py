"""Converts the assist, assist-mini and questions sets of home-assistant-datasets."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.accuracy.caseset import CaseSet, Data, UnsupportedCaseError, hash_text, read_yaml
from benchmarks.accuracy.home import COVER_KINDS, POINTS, HomePlantBuilder, build_expected_command

SETS = ("assist", "assist-mini", "questions")
_NOT_DEVICES = ("todo", "calendar")
_SENSOR_POINTS = {
    "temperature": "temperature",
    "humidity": "humidity_pct",
    "battery": "battery_pct",
    "energy": "energy_kwh",
    "water": "water_m3",
}
_UNITS = {"°C": "degC", "°F": "degF"}


def convert_dataset(data: Path) -> Iterator[CaseSet]:
    for name in SETS:
        cases = CaseSet(name)
        for file in sorted((data / name).glob("*/[!_]*.yaml")):
            fixture, content = read_yaml(file.with_name("_fixtures.yaml")), read_yaml(file)
            category = content["category"]
            kind = category if isinstance(category, str) else category[0]
            for test in content["tests"]:
                for text in test["sentences"]:
                    try:
                        home, case = _convert_case(file.parent.name, fixture, kind, test, text)
                    except UnsupportedCaseError as reason:
                        cases.skipped_counts[str(reason)] += 1
                    else:
                        case_id = f"{_get_family_id(kind, test)}/{len(cases.cases) + 1}"
                        cases.add_case({"id": case_id, "kind": kind, **case}, home.build_plant(), home.state)
        yield cases


def _get_family_id(kind: str, test: Data) -> str:
    """Groups by expected result, since assist and assist-mini share many sentences."""
    changes = test.get("expect_changes") or test.get("setup") or {}
    expected_states = sorted((entity, str(change.get("state"))) for entity, change in changes.items())
    return f"{kind}-{hash_text(repr(expected_states)).hex()[:6]}"


def _convert_case(
    name: str, fixture: Data, kind: str, test: Data, text: str
) -> tuple[HomePlantBuilder, Data]:
    if kind in _NOT_DEVICES:
        raise UnsupportedCaseError("to-do lists and calendars hold free text, not typed points")
    entities = {
        entity["id"]: _merge_entity_changes(entity, test.get("setup", {})) for entity in fixture["entities"]
    }
    areas = {area["id"]: area for area in fixture["areas"] or ()}
    home = HomePlantBuilder(name, "en", {area["name"]: area.get("floor") for area in areas.values()})
    area_names = {key: area["name"] for key, area in areas.items()}
    devices = _add_devices(home, fixture, entities, area_names)
    commands = [
        expected
        for entity, change in (test.get("expect_changes") or {}).items()
        for expected in _build_expected_commands(devices[entity], entities[entity], change, test)
    ]
    if kind == "lock" and not commands and re.search(r"\ball\b", text):
        raise UnsupportedCaseError(
            "upstream wants an order for all locks ignored; here a group is a valid target"
        )
    expect: Data = {"commands": commands} if commands else {}
    if "expect_response" in test:
        expect["says"] = [[str(fragment) for fragment in test["expect_response"]]]
    context_device: Data = next((d for d in fixture["devices"] if d["id"] == test.get("context_device")), {})
    return home, {"text": text, "area": area_names.get(context_device.get("area", "")), "expect": expect}


def _merge_entity_changes(entity: Data, changes: Data) -> Data:
    change = changes.get(entity["id"], {})
    return {**entity, **change, "attributes": entity.get("attributes", {}) | change.get("attributes", {})}


def _add_devices(home: HomePlantBuilder, fixture: Data, entities: Data, areas: Data) -> dict[str, str]:
    """Each actuator entity becomes a device; a sensor becomes a point of its parent device."""
    by_entity: dict[str, str] = {}
    by_owner: dict[str, str] = {}
    for entity in entities.values():
        if described := _get_kind_and_readings(entity):
            kind, readings = described
            device = home.add_device(entity["name"], kind, areas.get(entity.get("area")), readings)
            by_entity[entity["id"]] = device
            by_owner.setdefault(entity.get("device"), device)
            if unit := entity["attributes"].get("native_temperature_unit"):
                home.units[kind] = _UNITS[unit]
    owners = {owner["id"]: owner["name"] for owner in fixture["devices"]}
    for entity in entities.values():
        if readings := _get_sensor_readings(entity):
            owner = entity["device"]
            if owner not in by_owner:
                by_owner[owner] = home.add_device(owners[owner], "sensor", areas.get(entity.get("area")), {})
            home.state[by_owner[owner]] |= readings
    return by_entity


def _get_device_class(entity: Data) -> str:
    return str(entity["attributes"].get("device_class")).rpartition(".")[2].lower()


def _get_sensor_readings(entity: Data) -> Data:
    domain, device_class = entity["id"].partition(".")[0], _get_device_class(entity)
    if domain == "sensor" and device_class in _SENSOR_POINTS:
        return {_SENSOR_POINTS[device_class]: entity.get("state") or entity["attributes"]["native_value"]}
    if domain == "binary_sensor" and device_class in POINTS:
        return {device_class: entity.get("state") in (True, "on")}
    return {}


def _get_kind_and_readings(entity: Data) -> tuple[str, Data] | None:
    state, attributes = entity.get("state"), entity["attributes"]
    on = state in (True, "on", "open")
    match domain := entity["id"].partition(".")[0]:
        case "light" if attributes["supported_color_modes"] == ["onoff"]:
            return "light", {"power": on}
        case "light":
            return "dimmer", {
                "power": on,
                "brightness_pct": round((attributes.get("brightness") or 0) / 2.55),
            }
        case "switch":
            return "switch", {"power": on}
        case "fan":
            return "fan", {"power": on, "speed_pct": attributes.get("percentage", 100 * on)}
        case "lock":
            return "lock", {"locked": state == "locked"}
        case "vacuum":
            return "vacuum", {"activity": "docked" if state == "off" else state}
        case "cover" | "valve":
            cover = COVER_KINDS.get(_get_device_class(entity), "cover") if domain == "cover" else None
            if not any("SET_POSITION" in feature for feature in attributes["supported_features"]):
                return cover or "valve", {"open": on}
            return cover or "control_valve", {
                "position_pct": on * (attributes.get("current_position") or 100)
            }
        case "media_player":
            volume = round(100 * attributes.get("volume_level", 0.5))
            return "tv" if _get_device_class(entity) == "tv" else "speaker", {
                "playback": state,
                "volume_pct": volume,
            }
        case "climate":
            return "thermostat", {
                "power": attributes["hvac_mode"] != "off",
                "temperature": attributes["current_temperature"],
                "target_temp": attributes.get("temperature", attributes.get("target_temperature")),
            }
        case "weather":
            return "weather", {
                "condition": attributes["condition"],
                "temperature": attributes["native_temperature"],
                "humidity_pct": attributes["humidity"],
            }
    return None


def _build_expected_commands(device: str, entity: Data, change: Data, test: Data) -> Iterator[Data]:
    if "media_track" in change.get("attributes", {}):
        raise UnsupportedCaseError("skipping a track is an increment, and a command sets an absolute value")
    described = (
        _get_kind_and_readings(entity),
        _get_kind_and_readings(_merge_entity_changes(entity, {entity["id"]: change})),
    )
    before, after = (readings for _, readings in filter(None, described))
    changed = {point: value for point, value in after.items() if value != before[point]}
    ignored = (test.get("ignore_changes") or {}).get(entity["id"], ())
    # As in Home Assistant, setting a level switches a device on, and switching moves its level to an end.
    sets_level = any(changed.get(level, 0) % 100 for level in ("brightness_pct", "speed_pct"))
    for point, value in changed.items():
        if point == "position_pct" and value and "current_position" in ignored:
            yield build_expected_command(device, point, None, above=0)
        elif "power" in changed and (point == "power") == sets_level:
            yield build_expected_command(device, point, value, optional=True)
        else:
            yield build_expected_command(device, point, value)
    if after.get("power") and "power" not in changed and changed:
        yield build_expected_command(device, "power", True, optional=True)
