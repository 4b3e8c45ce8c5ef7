"""Initial values of a simulated plant: mid-range, out of alarm, and with its interlocks satisfied."""

import ast
import itertools
import math
from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from handrail.plant.expressions import Expression
from handrail.plant.kinds import Action, DeviceKind, Point
from handrail.plant.plant import Plant
from handrail.plant.readings import Quality, Reading, Value

MAX_ATTEMPTS = 500
_TYPICAL_VALUE_BY_UNIT = {
    "degC": 21,
    "degF": 70,
    "%": 50,
    "percent": 50,
    "ppm": 600,
    "V": 230,
    "Hz": 50,
    "bar": 2,
}

PlantValues = Mapping[str, dict[str, Value]]


def compute_initial_values(kind: DeviceKind) -> dict[str, Value]:
    actions = {action.sets: action for action in kind.actions.values()}
    return {name: _compute_initial_value(point, actions.get(name)) for name, point in kind.points.items()}


def _compute_initial_value(point: Point, action: Action | None) -> Value:
    if not point.is_numeric:
        return _list_discrete_values(point)[0]
    if action is None or action.min is None or action.max is None:
        return _TYPICAL_VALUE_BY_UNIT.get(point.unit or "", 10)
    # Round to a typical setting: 50 for a range of 20 to 90.
    magnitude = 10 ** math.floor(math.log10((action.max - action.min) / 2 or 1))
    middle = action.round_to_step(point, math.floor((action.min + action.max) / 2 / magnitude) * magnitude)
    return point.normalize_value(middle if action.min <= middle <= action.max else action.min)


def _list_discrete_values(point: Point) -> list[Value]:
    values: list[Value] = [False, True] if point.type == "boolean" else [*point.values] or [""]
    return sorted(values, key=point.is_alarm_value)


class _Interlock(NamedTuple):
    device: str
    sets: str
    expression: Expression

    def is_satisfied(self, values: PlantValues) -> bool:
        current_value = values[self.device][self.sets]
        try:
            return self.expression.is_satisfied(
                self.device,
                lambda device, point: Reading(values[device][point], 0, Quality.GOOD),
                True if isinstance(current_value, bool) else current_value,
            )
        except ArithmeticError, TypeError:
            return False


def satisfy_interlocks(plant: Plant, values: PlantValues) -> None:
    """Mutates `values`. If interlocks contradict each other, the first takes precedence."""
    satisfied_by_point: dict[tuple[str, str], list[_Interlock]] = defaultdict(list)
    for device in values:
        for name, action in plant.get_kind(device).actions.items():
            for expression in plant.get_interlocks(device, name):
                interlock = _Interlock(device, action.sets, expression)
                points = [(owner or device, point) for owner, point in expression.references]
                if any(owner not in values for owner, _ in points):
                    continue  # It reads a device that is not simulated.
                if not interlock.is_satisfied(values):
                    others = [other for point in points for other in satisfied_by_point[point]]
                    if not _search_satisfying_values(plant, values, points, [interlock, *others]):
                        continue
                for point in points:
                    satisfied_by_point[point].append(interlock)


def _search_satisfying_values(
    plant: Plant, values: PlantValues, points: list[tuple[str, str]], interlocks: list[_Interlock]
) -> bool:
    original_values = tuple(values[device][point] for device, point in points)
    numbers = _list_candidate_numbers(interlocks[0].expression, original_values)
    choices: list[list[Value]] = []
    for (device, name), current_value in zip(points, original_values, strict=True):
        point = plant.get_kind(device).points[name]
        others = (
            [point.normalize_value(n) for n in numbers if point.is_valid_value(n)]
            if point.is_numeric
            else _list_discrete_values(point)
        )
        choices.append(list(dict.fromkeys([current_value, *others])))

    def assign_values(choice: tuple[Value, ...]) -> None:
        for (device, point), value in zip(points, choice, strict=True):
            values[device][point] = value

    for choice in itertools.islice(itertools.product(*choices), MAX_ATTEMPTS):
        assign_values(choice)
        if all(interlock.is_satisfied(values) for interlock in interlocks):
            return True
    assign_values(original_values)
    return False


def _list_candidate_numbers(expression: Expression, current_values: tuple[Value, ...]) -> list[float]:
    """Values with a margin from each bound come first, so that noise does not cross the bound."""
    literals = [node.value for node in ast.walk(expression.tree) if isinstance(node, ast.Constant)]
    bounds = [
        n for n in (*literals, *current_values) if isinstance(n, int | float) and not isinstance(n, bool)
    ]
    bounds += [-bound for bound in bounds]
    margins = [(bound, float(math.ceil(abs(bound) / 4) or 1)) for bound in bounds]
    offset_values = [bound + sign * margin for bound, margin in margins for sign in (1, -1)]
    return [*offset_values, *((low + high) / 2 for low, high in itertools.pairwise(bounds)), *bounds]
