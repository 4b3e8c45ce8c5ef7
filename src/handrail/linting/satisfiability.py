"""Checks whether conditions can all be true at once, by testing one value from each relevant interval."""

import ast
import math
from collections.abc import Sequence
from itertools import pairwise, product

from handrail.plant.expressions import Expression
from handrail.plant.kinds import Point
from handrail.plant.plant import Plant
from handrail.plant.readings import Quality, Reading, Value

MAX_COMBINATIONS = 2000

# An expression, and the device that its bare point names refer to.
BoundExpression = tuple[Expression, str]


def is_satisfiable(plant: Plant, conditions: Sequence[BoundExpression], value: Value) -> bool:
    """Also returns True when undecidable, as with arithmetic or text points."""
    if any(_has_arithmetic(expression) for expression, _ in conditions):
        return True
    points = {
        (owner or device, name): plant.get_kind(owner or device).points[name]
        for expression, device in conditions
        for owner, name in expression.references
    }
    thresholds = {number for expression, _ in conditions for number in _list_numbers(expression)}
    if not isinstance(value, str):
        thresholds.add(value)
    numeric_count = sum(point.is_numeric for point in points.values())
    candidates = [_list_candidates(point, thresholds, numeric_count) for point in points.values()]
    if not 0 < math.prod(map(len, candidates)) <= MAX_COMBINATIONS:
        return True

    def are_all_satisfied(values: Sequence[Value]) -> bool:
        readings = {
            key: Reading(candidate, 0, Quality.GOOD) for key, candidate in zip(points, values, strict=True)
        }
        try:
            return all(
                condition.is_satisfied(device, lambda *key: readings[key], value)
                for condition, device in conditions
            )
        except TypeError:  # The gate rejects on any error.
            return False

    return any(map(are_all_satisfied, product(*candidates)))


def _has_arithmetic(expression: Expression) -> bool:
    return any(
        isinstance(node, ast.BinOp)
        or (isinstance(node, ast.Call) and ast.unparse(node.func) != "device")
        or (isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub) and not _is_number(node.operand))
        for node in ast.walk(expression.tree)
    )


def _is_number(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


def _list_numbers(expression: Expression) -> list[float]:
    """With both signs, and 0, which `not` compares a number with."""
    numbers = [ast.literal_eval(node) for node in ast.walk(expression.tree) if isinstance(node, ast.Constant)]
    return [0, *(sign * number for number in numbers if isinstance(number, int | float) for sign in (1, -1))]


def _list_candidates(point: Point, thresholds: set[float], numeric_count: int) -> Sequence[Value]:
    if not point.is_numeric:
        return (False, True) if point.type == "boolean" else point.values
    boundaries = sorted({*thresholds, min(thresholds) - 1, max(thresholds) + 1})
    # One candidate per numeric point in each interval, so that every ordering of the points is tested.
    fractions = [index / (numeric_count + 1) for index in range(numeric_count + 1)]
    return [low + (high - low) * fraction for low, high in pairwise(boundaries) for fraction in fractions]
