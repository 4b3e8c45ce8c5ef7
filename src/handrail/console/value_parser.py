"""Parses a user-entered value. Unparsable input is returned as text, for the gate to reject."""

import re

from handrail.plant.plant import Plant
from handrail.plant.readings import Value
from handrail.plant.units import convert_unit

# A comma before exactly three digits may be a thousands separator, so it does not match.
_AMOUNT_PATTERN = re.compile(r"([-+]?\d+(?:\.\d+|,\d\d?)?)\s*([^\d\s,.].{0,15})?")
_TEMPERATURE_UNITS = {"c": "degC", "°c": "degC", "ºc": "degC", "f": "degF", "°f": "degF", "ºf": "degF"}


def parse_entered_value(plant: Plant, device: str, action_name: str, text: str) -> Value:
    action, point = plant.get_action(device, action_name), plant.get_target_point(device, action_name)
    match = _AMOUNT_PATTERN.fullmatch(text.strip())
    if point and not point.is_numeric:
        value = point.parse_value(text)
        return text if value is None else value
    if not match:
        return text
    amount: float | None = float(match[1].replace(",", "."))
    if amount is not None and match[2]:
        if not (action and point and point.unit and re.fullmatch(r"[\w°º%/]+", match[2])):
            return text
        converted = convert_unit(amount, _TEMPERATURE_UNITS.get(match[2].lower(), match[2]), point.unit)
        amount = converted if converted in (None, amount) else action.round_to_step(point, converted or 0)
    if amount is None:
        return text
    return int(amount) if amount.is_integer() else amount
