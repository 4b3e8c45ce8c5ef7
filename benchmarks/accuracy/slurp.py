"""Converts the orders of SLURP's development split. Each expectation follows from the row's own labels."""

import csv
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.accuracy.caseset import CaseSet, Data, read_yaml

_PLANT = read_yaml(Path(__file__).with_name("slurp_home.yaml"))
_SPEAKER_AREA = "Living room"
_INITIAL_BRIGHTNESS = 50
_INITIAL_COLOR = "yellow"
_DEVICE_BY_ACTION = {"cleaning": "vacuum", "coffee": "coffee-machine", "wemo_on": "plug", "wemo_off": "plug"}
_WHOLE_HOME = re.compile(r"\b(all|house|apartment)\b")


def convert_dataset(data: Path) -> Iterator[CaseSet]:
    cases = CaseSet("slurp")
    with (data / "devel.tsv").open(encoding="utf-8", newline="") as stream:
        rows = [row for row in csv.DictReader(stream, delimiter="\t") if row["scenario"] == "iot"]
    for row in rows:
        commands = list(_build_commands(row["action"], row["sentence"], row["annotated"]))
        case = {
            "id": f"slurp-{row['id']}",
            "kind": row["action"],
            "text": row["sentence"],
            "area": _SPEAKER_AREA,
        }
        cases.add_case(case | {"expect": {"commands": commands}}, _PLANT, _build_state(row["action"]))
    yield cases


def _build_state(action: str) -> Data:
    """Every device starts in the state that the order would change."""
    power = action not in ("cleaning", "coffee", "wemo_on", "hue_lighton")
    light = {"brightness_pct": _INITIAL_BRIGHTNESS, "color": _INITIAL_COLOR}
    return {
        name: {"power": power, **(light if device["kind"] == "light" else {})}
        for name, device in _PLANT["devices"].items()
    }


def _build_commands(action: str, sentence: str, annotated: str) -> Iterator[Data]:
    if action in _DEVICE_BY_ACTION:
        is_timed = bool(re.search(r"\[time :", annotated))
        device, value = _DEVICE_BY_ACTION[action], action != "wemo_off"
        yield {"device": device, "action": "set_power", "value": value, "timed": is_timed}
        return
    colors = _PLANT["kinds"]["light"]["points"]["color"]["values"]
    named_colors = [word for word in re.findall(r"\[color_type : (\w+)\]", annotated) if word in colors]
    change = {
        "hue_lighton": {"action": "set_power", "value": True},
        "hue_lightoff": {"action": "set_power", "value": False},
        "hue_lightup": {"action": "set_brightness", "above": _INITIAL_BRIGHTNESS},
        "hue_lightdim": {"action": "set_brightness", "below": _INITIAL_BRIGHTNESS},
        "hue_lightchange": {
            "action": "set_color",
            "value": named_colors[-1:] or [color for color in colors if color != _INITIAL_COLOR],
        },
    }[action]
    for device in _find_lights(sentence):
        yield {"device": device, **change}
        if change["action"] != "set_power":
            yield {"device": device, "action": "set_power", "value": True, "optional": True}


def _find_lights(sentence: str) -> list[str]:
    devices, areas = _PLANT["devices"], _PLANT["areas"]
    if lamps := [name for name in devices if name.endswith("lamp") and name.replace("-", " ") in sentence]:
        return lamps
    lights = {name: device["area"] for name, device in devices.items() if device["kind"] == "light"}
    named = [
        name
        for name, area in lights.items()
        if any(word.lower() in sentence for word in (area, *areas.get(area, {}).get("aliases", ())))
    ]
    if not named and _WHOLE_HOME.search(sentence):
        return list(lights)
    return named or [name for name, area in lights.items() if area == _SPEAKER_AREA]
