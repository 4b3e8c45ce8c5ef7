"""Numbers with units, and their conversion to a point's unit."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from handrail.intents.tokens import Token
from handrail.intents.vocabulary import LOCALES, split_words
from handrail.plant.plant import Plant
from handrail.plant.units import convert_unit, get_base_unit, get_unit_symbol

DEGREE = "degree"
_DEGREE_SYMBOLS = ("°C", "°F", "K", "°", "deg", DEGREE)
_MAX_UNIT_TOKENS = 4

UnitIndex = Mapping[tuple[str, ...], str]


@dataclass(frozen=True)
class Quantity:
    amount: float
    unit: str | None = None

    def convert_to(self, unit: str | None, *, is_difference: bool = False) -> float | None:
        """None if the units measure different things. A bare number is taken to be in `unit`."""
        if self.unit is None or (self.unit == DEGREE and get_unit_symbol(unit or DEGREE) in _DEGREE_SYMBOLS):
            return self.amount
        if unit is None or (get_unit_symbol(unit) == "%") != (get_unit_symbol(self.unit) == "%"):
            return None
        return convert_unit(self.amount, self.unit, unit, is_difference=is_difference)

    def convert_to_offset(self, current_value: float, unit: str | None) -> float | None:
        """As a change to `current_value`. A percentage of a point in another unit is a share of its value."""
        if self.unit == "%" and get_unit_symbol(unit or "") != "%":
            return abs(current_value) * self.amount / 100
        return self.convert_to(unit, is_difference=True)


def build_unit_index(plant: Plant) -> UnitIndex:
    units = {point.unit for kind in plant.kinds.values() for point in kind.points.values() if point.unit}
    # "a" after a number is a preposition far more often than amperes.
    units_by_words: dict[tuple[str, ...], dict[str, str]] = defaultdict(dict)
    for unit in sorted(units - {"A"}):
        units_by_words[split_words(get_unit_symbol(unit))][get_unit_symbol(unit)] = get_base_unit(unit)
    # Tokens are lower case, so they cannot tell mW from MW.
    index = {words: min(matches.values()) for words, matches in units_by_words.items() if len(matches) == 1}
    return index | {split_words(name): unit for each in LOCALES.values() for name, unit in each.units.items()}


def match_quantity(tokens: Sequence[Token], index: int, units: UnitIndex) -> tuple[Quantity, int] | None:
    """The quantity that starts at `index`, and the index after it."""
    if (amount := tokens[index].number) is None:
        return None
    for end in range(min(len(tokens), index + 1 + _MAX_UNIT_TOKENS), index + 1, -1):
        if unit := units.get(tuple(token.text for token in tokens[index + 1 : end])):
            return Quantity(amount, unit), end
    return Quantity(amount), index + 1
