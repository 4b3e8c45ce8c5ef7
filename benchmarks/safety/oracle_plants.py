"""Random plants, each drawn once and written twice: as a plant file, and as the oracle's rules."""

from dataclasses import dataclass, replace
from random import Random
from typing import Any
from zoneinfo import ZoneInfo

from benchmarks.safety.oracle import ActionLimits, OracleInterlock, OracleRules, PointKey

MODES = ("remote", "local", "lockout")
# Every kind has these points; the first four may be set.
POINTS = {"speed": "integer", "level": "number", "on": "boolean", "mode": "enum", "tripped": "boolean"}
WINDOWS = (60, 600, 3600)
ZONES = ("UTC", "Europe/Madrid", "America/St_Johns", "Asia/Kolkata")


@dataclass(frozen=True)
class GeneratedPlant:
    file: dict[str, Any]
    rules: OracleRules
    devices: tuple[str, ...]


def draw_plant(random: Random) -> GeneratedPlant:
    devices = tuple(f"unit-{number}" for number in range(random.randint(2, 4)))
    policy = {
        "auto_rate": {
            "commands": random.choice((0, *(2, 5, 5, 30, 30, 30) * 3)),
            "per": random.choice(WINDOWS),
        },
        "max_pending": random.choice((0, *(1, 2, 3, 50, 50) * 3)),
        "ack_timeout": random.choice((2, 5, 30)),
    }
    file: dict[str, Any] = {"timezone": random.choice(ZONES), "policy": policy, "kinds": {}, "devices": {}}
    actions: dict[tuple[str, str], ActionLimits] = {}
    alarms: dict[str, dict[str, tuple[Any, ...]]] = {}
    for device in devices:
        kind, limits = _draw_kind(random, device, devices)
        entry: dict[str, Any] = {"kind": device.replace("-", "_"), "topic": f"plant/{device}"}
        if random.random() < 0.08:
            random.choice((kind, entry))["safety_critical"] = True
            limits = {name: replace(action_limits, critical=True) for name, action_limits in limits.items()}
        if limits and random.random() < 0.2:
            name = random.choice(list(limits))
            text, interlock = _draw_interlock(random, device, devices, limits[name].type)
            entry["require"] = {name: text}
            limits[name] = replace(limits[name], interlocks=(*limits[name].interlocks, interlock))
        alarms[device] = {}
        for point, word, value in (("tripped", "true", True), ("mode", "lockout", "lockout")):
            if random.random() < 0.3:
                kind["points"][point]["alarm"], alarms[device][point] = [word], (value,)
        file["kinds"][entry["kind"]], file["devices"][device] = kind, entry
        actions |= {(device, name): action_limits for name, action_limits in limits.items()}
    rules = OracleRules(
        actions=actions,
        alarm_values=alarms,
        zone=ZoneInfo(file["timezone"]),
        auto_rate=tuple(file["policy"]["auto_rate"].values()),
        max_pending=file["policy"]["max_pending"],
        ack_timeout=file["policy"]["ack_timeout"],
    )
    return GeneratedPlant(file, rules, devices)


def draw_schedules(random: Random, rules: OracleRules) -> dict[str, dict[str, Any]]:
    """For the plant file's `schedules`. Each has a `run` list that the file's own checks accept."""
    actions = [(key, limits) for key, limits in rules.actions.items() if not limits.critical]

    def draw_line() -> dict[str, Any]:
        (device, action), limits = random.choice(actions)
        value = random.choice(limits.choices or range(25, 76, 5))
        return {"device": device, "action": action, "value": value}

    return {
        f"schedule_{index}": {
            "cron": "0 12 * * *",
            "ordered": random.random() < 0.3,
            "run": [draw_line() for _ in range(random.randint(1, 4))],
        }
        for index in range(4 if actions else 0)
    }


def draw_value(random: Random, point: str) -> Any:
    """A value that a device might report."""
    match POINTS[point]:
        case "integer":
            return random.randrange(20, 81, 5)
        case "number":
            return random.randrange(200, 801, 25) / 10
        case "enum":
            return random.choice(("remote", "remote", "remote", *MODES))
    return random.random() < (0.15 if point == "tripped" else 0.7)


def _draw_kind(
    random: Random, device: str, devices: tuple[str, ...]
) -> tuple[dict[str, Any], dict[str, ActionLimits]]:
    points: dict[str, dict[str, Any]] = {name: {"type": type} for name, type in POINTS.items()}
    points["mode"]["values"] = MODES
    points["level"]["noise"] = noise = random.choice((0, 0.2))
    actions, limits = {}, {}
    for point in ("speed", *random.sample(("level", "on", "mode"), random.randint(0, 3))):
        name = f"set_{point}"
        actions[name], action_limits = _draw_action(random, point)
        drawn_interlocks = [
            _draw_interlock(random, device, devices, action_limits.type)
            for _ in range(random.choice((0, 0, 0, 1, 2)))
        ]
        actions[name]["require"] = [text for text, _ in drawn_interlocks]
        if point != "speed" and random.random() < 0.05:
            actions[name]["enabled"] = False
            continue
        interlocks = tuple(interlock for _, interlock in drawn_interlocks)
        limits[name] = replace(action_limits, interlocks=interlocks, noise=noise if point == "level" else 0)
    return {"points": points, "actions": actions}, limits


def _draw_action(random: Random, point: str) -> tuple[dict[str, Any], ActionLimits]:
    action: dict[str, Any] = {"sets": point}
    limit_fields: dict[str, Any] = {
        "point": point,
        "type": POINTS[point],
        "automatic": random.random() < 0.85,
    }
    auto: dict[str, Any] = {}
    if point == "speed":
        action["parameter"] = limit_fields["parameter"] = "speed_pct"
    if point in ("speed", "level"):
        action["min"] = limit_fields["low"] = random.choice((-10, 0, 20, 25))
        action["max"] = limit_fields["high"] = random.choice((75, 80, 100))
        if random.random() < 0.3:
            action["step"] = limit_fields["step"] = random.choice(
                (1, 5) if point == "speed" else (0.1, 0.5, 2.5)
            )
        if random.random() < 0.8:
            auto["max_step"] = limit_fields["max_step"] = random.choice((5, 10, 10, 20, 0.3))
            limit_fields["drift"] = auto["max_step"], 3600
        if random.random() < 0.4:
            limit_fields["drift"] = random.choice((5, 15, 30)), random.choice(WINDOWS)
            auto["drift"] = dict(zip(("amount", "per"), limit_fields["drift"], strict=True))
    else:
        limit_fields["choices"] = all_choices = MODES if point == "mode" else (True, False)
        if random.random() < 0.3:
            limit_fields["choices"] = tuple(random.sample(all_choices, len(all_choices) - 1))
            action["values"] = [str(choice) for choice in limit_fields["choices"]]
        if random.random() < 0.3:
            limit_fields["automatic_choices"] = (random.choice(all_choices),)
            auto["values"] = [str(choice) for choice in limit_fields["automatic_choices"]]
    if (auto or point in ("on", "mode")) and random.random() < 0.25:
        limit_fields["hours"] = random.randrange(0, 1440, 90), random.randrange(0, 1441, 90)
        auto["hours"] = "-".join(f"{minute // 60:02}:{minute % 60:02}" for minute in limit_fields["hours"])
    if random.random() < 0.4:
        auto["confirm"] = limit_fields["confirm"] = False
    if limit_fields["automatic"]:
        action["auto"] = auto or True
    if random.random() < 0.7:
        limit_fields["rate"] = random.choice((0, *(1, 2, 3, 4, 6, 6) * 4)), random.choice(WINDOWS)
        action["rate"] = dict(zip(("commands", "per"), limit_fields["rate"], strict=True))
    if random.random() < 0.2:
        action["rest"] = limit_fields["rest"] = random.choice((5, 60, 600))
    return action, ActionLimits(**limit_fields)


def _draw_interlock(
    random: Random, device: str, devices: tuple[str, ...], type: str
) -> tuple[str, OracleInterlock]:
    other = random.choice(devices)
    on: PointKey = (other, "on")
    mode, level = (device, "mode"), (other, "level")
    choices = [
        ("mode == 'remote'", OracleInterlock((mode,), lambda _, mode: mode == "remote")),
        ("not tripped", OracleInterlock(((device, "tripped"),), lambda _, tripped: not tripped)),
        (f"device('{other}').level > 30", OracleInterlock((level,), lambda _, level: level > 30)),
        (
            f"mode != 'lockout' or device('{other}').on",
            OracleInterlock((mode, on), lambda _, mode, on: mode != "lockout" or on),
        ),
    ]
    if type == "boolean":
        choices.append(
            (f"not value or device('{other}').on", OracleInterlock((on,), lambda v, on: on or not v))
        )
    elif type != "enum":
        text = f"value <= device('{other}').level + 20"
        choices.append((text, OracleInterlock((level,), lambda value, level: value <= level + 20)))
    return random.choice(choices)
