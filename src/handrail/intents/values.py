"""Finds the value that a word or a verb gives to a point, by the names in the plant file."""

from handrail.intents.vocabulary import LOCALES, collect_words, split_words
from handrail.plant.kinds import Action, Point
from handrail.plant.readings import Value
from handrail.plant.units import get_unit_symbol

_OPPOSITE_STATES = {"switch_on": "switch_off", "open": "close", "lock": "unlock"}
_OPPOSITE_STATES |= {second: first for first, second in _OPPOSITE_STATES.items()}
STATE_NAMES = {
    state: {name for locale in LOCALES.values() for name in locale.states[state]}
    for state in _OPPOSITE_STATES
}
_MAIN_POINT_NAMES = collect_words("main_points")
_POSITION_WORDS = collect_words("position_words")


def find_named_value(point: Point, text: str) -> Value | None:
    """The enum or boolean value that has `text` as its name or alias."""
    names = [(value, value) for value in point.values]
    names += [(alias, value) for value, aliases in point.value_aliases.items() for alias in aliases]
    values = {point.parse_value(value) for name, value in names if split_words(name) == split_words(text)}
    return values.pop() if len(values) == 1 else None


def find_state_value(action: Action, point: Point, state: str, *, is_point_named: bool) -> Value | None:
    """The value that a verb such as "stop" sets. None unless the plant file's names make that certain."""
    point_names = {" ".join(split_words(name)) for name in (action.sets, *point.aliases)}
    if point.is_numeric:
        words = {word for name in point_names for word in name.split()}
        is_position = get_unit_symbol(point.unit or "") == "%" and words & _POSITION_WORDS
        return {"open": action.max, "close": 0}.get(state) if is_position else None
    # The "off" of an oven's light, or the "on" of a fan mode, is not the device's.
    is_main_point = is_point_named or point.type == "boolean" or not point_names.isdisjoint(_MAIN_POINT_NAMES)
    values = {find_named_value(point, name) for name in STATE_NAMES[state] if is_main_point} - {None}
    if values or point.type != "boolean":
        return values.pop() if len(values) == 1 else None
    names_state, names_opposite = (
        bool(point_names & STATE_NAMES[s]) for s in (state, _OPPOSITE_STATES[state])
    )
    if names_state or names_opposite:
        return None if names_state and names_opposite else names_state
    has_own_state = any(name.split()[-1] in names for name in point_names for names in STATE_NAMES.values())
    is_switch = is_point_named and not has_own_state
    return {"switch_on": True, "switch_off": False}.get(state) if is_switch else None
