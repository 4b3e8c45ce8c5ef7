"""Builds a home's plant file and readings from its devices, with the words in home_words.yaml."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from benchmarks.accuracy.caseset import Data, read_yaml
from handrail.intents.tokens import fold_text

VOCABULARY = read_yaml(Path(__file__).with_name("home_words.yaml"))
POINTS = VOCABULARY["points"]
COVER_KINDS = {"garage": "garage_door", "curtain": "curtain", "blind": "blind", "window": "window"}


def make_slug(name: str) -> str:
    return re.sub(r"[\W_]+", "-", fold_text(name)).strip("-")


def build_expected_command(device: str, point: str, value: object, **extra: object) -> Data:
    """Upstream passes a case only when the change is made, so one that waits for approval fails."""
    action = POINTS[point]["action"]["name"]
    expected_value = {} if value is None else {"value": value}
    return {"device": device, "action": action, **expected_value, "decision": "auto", **extra}


@dataclass
class HomePlantBuilder:
    name: str
    language: str
    areas: dict[str, str | None] = field(default_factory=dict)
    """Each area's floor."""
    units: dict[str, str] = field(default_factory=dict)
    """By kind, where its temperature is not in degC."""
    devices: Data = field(default_factory=dict)
    state: Data = field(default_factory=dict)

    def add_device(self, name: str, kind: str, area: str | None, readings: Data) -> str:
        device = make_slug(name) if make_slug(name) not in self.devices else make_slug(f"{name} {kind}")
        self.devices[device] = {"kind": kind, "name": name, "topic": f"home/{device}"}
        if area:
            self.devices[device]["area"] = area
        self.state[device] = readings
        return device

    def is_in_location(self, device: str, location: str) -> bool:
        area = self.devices[device].get("area")
        return location in (area, self.areas.get(area))

    def build_plant(self) -> Data:
        points: dict[str, dict[str, None]] = {}
        for device, entry in self.devices.items():
            points.setdefault(entry["kind"], {}).update(dict.fromkeys(self.state[device]))
        floors: Data = {floor: {} for floor in self.areas.values() if floor}
        return {
            "name": self.name,
            "language": self.language,
            "areas": floors
            | {area: {"within": floor} if floor else {} for area, floor in self.areas.items()},
            "kinds": {kind: self._build_kind(kind, list(names)) for kind, names in points.items()},
            "devices": self.devices,
        }

    def _build_kind(self, kind: str, names: list[str]) -> Data:
        points: Data = {}
        actions: Data = {}
        for name in names:
            point: dict[str, Any] = dict(POINTS[name])
            for key in ("aliases", "value_aliases"):
                if aliases := point.pop(key, {}).get(self.language):
                    point[key] = aliases
            if point.get("unit") == "degC":
                point["unit"] = self.units.get(kind, "degC")
            if action := dict(point.pop("action", {})):
                action_name = action.pop("name")
                actions[action_name] = {**action, "sets": name, "auto": True}
            points[name] = point
        return {"aliases": VOCABULARY["kinds"][kind][self.language], "points": points, "actions": actions}
