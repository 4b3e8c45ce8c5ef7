"""Conditions over readings, such as `mode == 'remote' and device('tank-1').level_pct > 20`."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, PlainSerializer, PlainValidator, WithJsonSchema
from simpleeval import SimpleEval

from handrail.plant.readings import ReadingLookup, Value
from handrail.plant.scalars import wrap_string_in_list

MAX_EXPRESSION_LENGTH = 500
_FUNCTIONS = {"abs": abs, "min": min, "max": max}
_CONSTANTS = {"true": True, "false": False}
_ALLOWED_NODES = (
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub, ast.Name, ast.Load, ast.Constant),
    *(ast.BinOp, ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Call, ast.Attribute),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE),
)

# (device id, point); a device id of None means the device being evaluated.
PointReference = tuple[str | None, str]


class ReadingUnavailableError(Exception):
    """The expression needs a reading that is not good."""

    def __init__(self, device: str, point: str) -> None:
        super().__init__(f"{device} {point}")
        self.device, self.point = device, point


@dataclass(frozen=True)
class Expression:
    source: str
    tree: ast.expr
    references: tuple[PointReference, ...]

    @classmethod
    def from_source(cls, source: object) -> Expression:
        if not isinstance(source, str) or len(source) > MAX_EXPRESSION_LENGTH:
            raise ValueError(f"an expression is text of at most {MAX_EXPRESSION_LENGTH} characters")
        try:
            tree = ast.parse(source.strip(), mode="eval").body
        except SyntaxError as error:
            raise ValueError(f"cannot read {source!r}: {error.msg}") from None
        for node in ast.walk(tree):
            if not isinstance(node, _ALLOWED_NODES):
                raise ValueError(f"{source!r} may use only and, or, not, comparisons and + - * /")
        return cls(source, tree, tuple(dict.fromkeys(_find_references(tree))))

    def find_comparisons(self) -> Iterator[tuple[PointReference, object]]:
        """Yields (point, literal) for each comparison, so that validation can detect misspelled literals."""
        for node in ast.walk(self.tree):
            if isinstance(node, ast.Compare):
                operands = [node.left, *node.comparators]
                points = [reference for operand in operands if (reference := _parse_reference(operand))]
                literals = [operand.value for operand in operands if isinstance(operand, ast.Constant)]
                yield from ((point, literal) for point in points for literal in literals)

    def evaluate_three_valued(self, device: str, get_reading: ReadingLookup) -> bool:
        """Raises ReadingUnavailableError only if the good readings do not determine the result."""
        try:
            return self.is_satisfied(device, get_reading)
        except ReadingUnavailableError:
            match self.tree:
                case ast.UnaryOp(ast.Not(), negated):
                    return not self._create_subexpression(negated).evaluate_three_valued(device, get_reading)
                case ast.BoolOp(operator, operands):
                    short_circuit_value = isinstance(operator, ast.Or)
                    for operand in operands:
                        with suppress(ReadingUnavailableError, ArithmeticError, TypeError):
                            if (
                                self._create_subexpression(operand).evaluate_three_valued(device, get_reading)
                                == short_circuit_value
                            ):
                                return short_circuit_value
            raise

    def _create_subexpression(self, node: ast.expr) -> Expression:
        return Expression(self.source, node, tuple(dict.fromkeys(_find_references(node))))

    def is_satisfied(self, device: str, get_reading: ReadingLookup, value: Value | None = None) -> bool:
        """Raises ReadingUnavailableError if any referenced reading is not good; does not short-circuit."""
        values_by_device: dict[str | None, dict[str, Value | None]] = {None: {}}
        for owner, point in self.references:
            reading = get_reading(owner or device, point)
            if not reading.is_good:
                raise ReadingUnavailableError(owner or device, point)
            values_by_device.setdefault(owner, {})[point] = reading.value
        evaluator = SimpleEval(
            functions={**_FUNCTIONS, "device": lambda name: _PointNamespace(values_by_device[name])},
            names={**values_by_device[None], **_CONSTANTS, "value": value},
        )
        result = evaluator.eval(self.source, previously_parsed=self.tree)
        if not isinstance(result, bool):
            raise TypeError(f"{self.source!r} gives {result!r}, not true or false")
        return result


class _PointNamespace:
    """Exposes points as attributes. A dict's methods would shadow points named `values` or `items`."""

    def __init__(self, points: dict[str, Value | None]) -> None:
        self.__dict__.update(points)


def _parse_reference(node: ast.AST) -> PointReference | None:
    match node:
        case ast.Name(name) if name != "value" and name not in _CONSTANTS:
            return None, name
        case ast.Attribute(ast.Call(ast.Name("device"), [ast.Constant(str(device))], []), point):
            return device, point
    return None


def _find_references(node: ast.AST) -> Iterator[PointReference]:
    if reference := _parse_reference(node):
        yield reference
        return
    match node:
        case ast.Call(ast.Name(name), arguments, []) if name in _FUNCTIONS:
            children: list[ast.AST] = [*arguments]
        case ast.Call() | ast.Attribute():
            raise ValueError(f"{ast.unparse(node)!r}: write device('id').point, or abs, min or max")
        case _:
            children = list(ast.iter_child_nodes(node))
    for child in children:
        yield from _find_references(child)


Condition = Annotated[
    Expression,
    PlainValidator(Expression.from_source),
    PlainSerializer(lambda expression: expression.source),
    WithJsonSchema({"type": "string"}),
]
Conditions = Annotated[tuple[Condition, ...], BeforeValidator(wrap_string_in_list)]
