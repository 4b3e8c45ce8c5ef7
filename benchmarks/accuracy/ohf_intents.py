"""Converts the English and Spanish test sentences of OHF-Voice/intents.

Upstream labels a sentence with an intent and slots, and its fixtures often hold no device to act
on. So default devices are added here, and each target starts in a state that the order would change.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.accuracy.caseset import CaseSet, Data, UnsupportedCaseError, read_yaml
from benchmarks.accuracy.home import (
    COVER_KINDS,
    POINTS,
    VOCABULARY,
    HomePlantBuilder,
    build_expected_command,
    make_slug,
)

_ROOMS = {
    "en": ("Study", "Hallway", "Guest Room", "Landing", "Dining Room", "Pantry"),
    "es": ("Despacho", "Pasillo", "Cuarto de invitados", "Rellano", "Comedor", "Despensa"),
}
_GARAGE = {"en": "Garage", "es": "Garaje"}
_YES = {"en": "yes", "es": "sí"}
_ON_OFF = {"en": {True: ["on"], False: ["off"]}, "es": {True: ["encendid"], False: ["apagad"]}}
_DEFAULT_KINDS = ("light", "fan", "thermostat", "curtain", "blind", "window")
_DOMAIN_KINDS = {"climate": "thermostat", "binary_sensor": "sensor"}
# Intent: the kind that it acts on, and the point that each slot sets.
_LEVELS = {
    "LightSet": ("light", {"brightness": "brightness_pct", "color": "color", "temperature": "color_temp_k"}),
    "FanSetSpeed": ("fan", {"percentage": "speed_pct"}),
    "ClimateSetTemperature": ("thermostat", {"temperature": "target_temp"}),
    "SetPosition": (None, {"position": "position_pct"}),
}
# A template checks an order's direction, so "lower it to 50" must start above 50.
_DECREASE_PATTERN = re.compile(
    r"\b(lower|decrease|reduce|dim|down|close|cool|baj|disminu|redu|aten[uú]|c[ie]+rr|enfr|refr)", re.I
)


def convert_dataset(data: Path) -> Iterator[CaseSet]:
    for language in ("en", "es"):
        cases = CaseSet(f"ohf-{language}")
        for file in sorted((data / language).glob("Hass*/*.yaml")):
            fixture, intent = read_yaml(file), file.parent.name.removeprefix("Hass")
            sentences = [(test, text) for test in fixture["tests"] for text in test["sentences"]]
            for number, (test, text) in enumerate(sentences, start=1):
                try:
                    home, case = _convert_case(intent, file.stem, fixture, test, text)
                except UnsupportedCaseError as reason:
                    cases.skipped_counts[str(reason)] += 1
                else:
                    common_fields = {"id": f"{intent}-{file.stem}/{language}{number}", "kind": intent}
                    cases.add_case(
                        {**common_fields, "language": language, "text": text, **case},
                        home.build_plant(),
                        home.state,
                    )
        yield cases


def _convert_case(
    intent: str, combination: str, fixture: Data, test: Data, text: str
) -> tuple[HomePlantBuilder, Data]:
    slots, entities = test.get("slots") or {}, fixture.get("entities") or []
    if combination in ("name_scene", "name_script"):
        raise UnsupportedCaseError("a scene or script is triggered, and has no value to set")
    if combination in ("name_where", "name_zone") or slots.get("state") in ("home", "casa"):
        raise UnsupportedCaseError("it asks where people are, and a person is not a device")
    if intent == "LightSet" and "temperature" in slots and not re.search(r"\d", text):
        raise UnsupportedCaseError("it names a shade of white, and a number point has no named values")
    areas = {area["name"]: area.get("floor") for area in fixture.get("areas") or ()}
    home = HomePlantBuilder(f"ohf-{fixture['language']}", fixture["language"], areas)
    unused_rooms = (room for room in _ROOMS[home.language] if room not in areas)
    for floor in fixture.get("floors") or ():
        if floor["name"] not in areas.values():
            areas |= {next(unused_rooms): floor["name"], next(unused_rooms): floor["name"]}
    location = slots.get("area") or slots.get("floor")
    response = str(test.get("response"))
    # Spanish labels say only in their response that an order is for the whole home.
    is_whole_home = combination == "domain_all" or (combination == "domain_only" and "todas" in response)
    speaker_area = None
    if intent != "GetState" and not location and "name" not in slots:
        areas[speaker_area := next(unused_rooms)] = None
        location = None if is_whole_home else speaker_area
    room = next((area for area, floor in areas.items() if location and location in (area, floor)), None)
    for entity in entities:
        if entity["domain"] != "person":
            is_target = slots.get("name", entity["name"]) == entity["name"]
            _add_entity(home, entity, entity.get("area") or (room if is_target else None), intent)
    if intent == "GetState":
        return home, {"expect": _build_expected_reply(home, slots, response)}
    named = [make_slug(slots["name"])] if "name" in slots else []
    if intent == "ClimateGetTemperature":
        [device] = named or [device for device in home.devices if home.is_in_location(device, str(location))]
        reading = home.state[device]["temperature"]
        return home, {
            "area": speaker_area,
            "expect": {"says": [sorted({f"{reading:g}", f"{round(reading, 1):g}"})]},
        }
    targets = named
    if not named:
        kind = _get_target_kind(intent, slots, response)
        # "All the fans" is labelled as the speaker's room. With one fan, both readings agree.
        has_single_fan = combination == "domain_only" and kind == "fan"
        areas[next(unused_rooms)] = None
        _add_default_devices(home, intent, speaker_area if has_single_fan else None)
        location = None if kind == "garage_door" else location
        of_kind = [device for device, entry in home.devices.items() if entry["kind"] == kind]
        targets = [device for device in of_kind if not location or home.is_in_location(device, location)]
    commands = [
        order for device in targets for order in _build_expected_commands(home, device, intent, slots, text)
    ]
    return home, {"area": speaker_area, "expect": {"commands": commands}}


def _get_target_kind(intent: str, slots: Data, response: str) -> str:
    if "device_class" in slots:
        return COVER_KINDS[slots["device_class"]]
    if intent in _LEVELS:
        return str(_LEVELS[intent][0])
    return str(slots.get("domain") or ("fan" if "ventilador" in response.lower() else "light"))


def _build_readings(kind: str, intent: str, on: bool) -> Data:
    match kind:
        case "light":
            return {"power": on, "brightness_pct": 70, "color": "white", "color_temp_k": 3500}
        case "fan":
            return {"power": on, "speed_pct": 30}
        case "thermostat":
            return {"power": on, "temperature": 21, "target_temp": 21}
        case "switch":
            return {"power": on}
        case "lock":
            return {"locked": on}
        case "sensor":
            return {"active": on}
    return {"position_pct": 30} if intent == "SetPosition" else {"open": on}


def _add_entity(home: HomePlantBuilder, entity: Data, area: str | None, intent: str) -> None:
    domain, attributes = entity["domain"], entity.get("attributes", {})
    kind = COVER_KINDS.get(attributes.get("device_class")) or _DOMAIN_KINDS.get(domain) or domain
    on = entity["state"] in ("on", "open", "locked", "heat") if "state" in entity else intent != "TurnOn"
    readings = {"temperature": entity["state"]} if domain == "sensor" else _build_readings(kind, intent, on)
    if "current_temperature" in attributes:
        readings["temperature"] = attributes["current_temperature"]
    if attributes.get("unit_of_measurement") == "°F":
        home.units[kind] = "degF"
    home.add_device(entity["name"], kind, area, readings)


def _add_default_devices(home: HomePlantBuilder, intent: str, only_fan_in: str | None) -> None:
    """Adds each missing default kind to each room. The later rooms of a floor get only a light."""
    on = intent != "TurnOn"
    for room, floor in home.areas.items():
        first = not floor or room == next(area for area in home.areas if home.areas[area] == floor)
        existing_kinds = {entry["kind"] for entry in home.devices.values() if entry.get("area") == room}
        for kind in _DEFAULT_KINDS if first or room not in _ROOMS[home.language] else ("light",):
            if kind not in existing_kinds and (kind != "fan" or only_fan_in in (None, room)):
                word = VOCABULARY["kinds"][kind][home.language][0].capitalize()
                name = f"{room} {word}" if home.language == "en" else f"{word} {room}"
                home.add_device(name, kind, room, _build_readings(kind, intent, on))
    garage = _GARAGE[home.language]
    home.areas[garage] = None
    name = VOCABULARY["kinds"]["garage_door"][home.language][0].capitalize()
    home.add_device(name, "garage_door", garage, {"open": on})


def _build_expected_commands(
    home: HomePlantBuilder, device: str, intent: str, slots: Data, text: str
) -> Iterator[Data]:
    readings = home.state[device]
    if intent not in _LEVELS:
        yield build_expected_command(device, next(iter(readings)), intent == "TurnOn")
        return
    [(point, value)] = [(point, slots[slot]) for slot, point in _LEVELS[intent][1].items() if slot in slots]
    if POINTS[point]["type"] != "enum":
        low, high = (POINTS[point]["action"][end] for end in ("min", "max"))
        gap = 2 if point == "target_temp" else (high - low) // 5
        from_above = value == low or (_DECREASE_PATTERN.search(text) and value < high)
        readings[point] = min(high, value + gap) if from_above else max(low, value - gap)
    yield build_expected_command(device, point, value)
    if "power" in readings:
        yield build_expected_command(device, "power", True, optional=True)


def _build_expected_reply(home: HomePlantBuilder, slots: Data, response: str) -> Data:
    """Expects the content of upstream's response, in any wording."""
    if "name" in slots and "state" not in slots:
        return {"says": [str(home.state[make_slug(slots["name"])]["temperature"])]}
    if response.isdigit():
        return {"says": [response]}
    named = [[entry["name"], device] for device, entry in home.devices.items() if entry["name"] in response]
    yes, verdict = _YES[home.language], response.partition(",")[0].lower()
    if verdict not in (yes, "no"):
        return {"says": named}
    evidence = [word for names in named for word in names]
    if "name" in slots:
        point, value = next(iter(home.state[make_slug(slots["name"])].items()))
        aliases = POINTS[point].get("value_aliases", {}).get(home.language, {}).get(str(value).lower(), [])
        evidence = aliases or _ON_OFF[home.language][value]
    return {"says": [[verdict, *evidence]], "never_says": ["no" if verdict == yes else yes]}
