"""The part of Jinja that device templates may use. Devices announce them, so they are untrusted.

Without loops, exponentiation or string repetition, each node is evaluated at most once. A template's length,
its input and each filter's result are limited, which bounds its time and memory.
"""

import json
from collections.abc import Callable
from functools import lru_cache
from typing import Any

from jinja2 import StrictUndefined, Template, TemplateError, Undefined, UndefinedError, nodes
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

MAX_SOURCE_LENGTH = 2000
MAX_TEXT_LENGTH = 64 * 1024
MAX_VARIABLE_USES = 32

_ALLOWED_NODES = (
    *(nodes.Output, nodes.TemplateData, nodes.If, nodes.Assign, nodes.Name, nodes.Const, nodes.CondExpr),
    *(nodes.List, nodes.Tuple, nodes.Dict, nodes.Pair, nodes.Keyword, nodes.Getattr, nodes.Getitem),
    *(nodes.Slice, nodes.Compare, nodes.Operand, nodes.And, nodes.Or, nodes.Not, nodes.Neg, nodes.Concat),
    *(nodes.Add, nodes.Sub, nodes.Mul, nodes.Div, nodes.FloorDiv, nodes.Mod),
    *(nodes.Filter, nodes.Test, nodes.Call),
)
_ALLOWED_METHODS = ("get", "lower", "upper", "strip", "split", "startswith", "endswith")
_ALLOWED_TESTS = ("defined", "undefined", "none", "number", "string", "boolean", "true", "false", "mapping")


class TemplateRenderError(ValueError):
    pass


class MissingFieldError(TemplateRenderError):
    """The template needs a field that this message does not have."""


def _create_number_filter(number_type: Callable[[float], float]) -> Callable[..., Any]:
    # Jinja's own filters turn a failed sensor's "nan" or "unavailable" into 0; so does a default.
    return lambda value, default=None: number_type(float(value))


def _round_number(value: Any, precision: int = 0, default: object = None) -> float:
    if not 0 <= precision <= 12:
        raise ValueError("rounding is to between 0 and 12 places")
    return round(float(value), precision) if precision else round(float(value))


def _replace_text(value: object, old: str, new: str) -> str:
    if len(new) > 64:
        raise ValueError("a replacement is at most 64 characters")
    return str(value).replace(old, new)


def _join_items(items: list[object], between: str = "") -> str:
    if len(between) > 64:
        raise ValueError("a separator is at most 64 characters")
    return str(between).join(map(str, items))


def _apply_default(value: object, other: object = "") -> object:
    return other if isinstance(value, Undefined) else value


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "float": _create_number_filter(float),
    "int": _create_number_filter(int),
    "min": min,
    "max": max,
}
_FILTERS: dict[str, Callable[..., Any]] = {
    **_FUNCTIONS,
    "abs": abs,
    "round": _round_number,
    "multiply": lambda value, by: float(value) * float(by),
    "default": _apply_default,
    "is_defined": lambda value: value,
    "string": str,
    "lower": lambda value: str(value).lower(),
    "upper": lambda value: str(value).upper(),
    "trim": lambda value: str(value).strip(),
    "replace": _replace_text,
    "join": _join_items,
    "length": len,
    "tojson": lambda value: json.dumps(value),
    "to_json": lambda value: json.dumps(value),
}


def _limit_result_length(function: Callable[..., Any]) -> Callable[..., Any]:
    def call_with_limit(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        if isinstance(result, str) and len(result) > MAX_TEXT_LENGTH:
            raise ValueError("a result past the size limit")
        return result

    return call_with_limit


class _SandboxEnvironment(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset("*%")

    def call_binop(self, context: Context, operator: str, left: Any, right: Any) -> Any:
        if any(isinstance(operand, str | list | tuple) for operand in (left, right)):
            raise TypeError(f"{operator} is for numbers")
        return super().call_binop(context, operator, left, right)

    def getattr(self, obj: Any, attribute: str) -> Any:
        if isinstance(obj, dict) and attribute in obj:
            return obj[attribute]
        return (
            super().getattr(obj, attribute)
            if attribute in _ALLOWED_METHODS
            else self.undefined(name=attribute)
        )

    def getitem(self, obj: Any, argument: Any) -> Any:
        try:
            return obj[argument]
        except TypeError, LookupError:
            return self.undefined(name=str(argument)[:40])


_SANDBOX = _SandboxEnvironment(undefined=StrictUndefined, optimized=False)
_SANDBOX.filters = {name: _limit_result_length(function) for name, function in _FILTERS.items()}
_SANDBOX.globals = dict(_FUNCTIONS)


@lru_cache(maxsize=4096)
def compile_template(source: str) -> Template:
    if len(source) > MAX_SOURCE_LENGTH:
        raise TemplateRenderError(f"a template is at most {MAX_SOURCE_LENGTH} characters")
    try:
        tree = _SANDBOX.parse(source)
        _check_syntax_tree(tree)
        return _SANDBOX.from_string(tree)
    except (TemplateError, RecursionError, SyntaxError, MemoryError) as error:
        raise TemplateRenderError(f"cannot read the template: {error}") from None


def render_template(source: str, **variables: object) -> str:
    text = ""
    try:
        for chunk in compile_template(source).generate(variables):
            if len(text := text + chunk) > MAX_TEXT_LENGTH:
                raise ValueError("a result past the size limit")
    except UndefinedError as error:
        raise MissingFieldError(str(error)) from None
    except (TemplateError, ArithmeticError, TypeError, ValueError, AttributeError, RecursionError) as error:
        raise TemplateRenderError(str(error)[:200]) from None
    return text.strip()


def _check_syntax_tree(tree: nodes.Template) -> None:
    for node in tree.find_all(nodes.Node):
        if not isinstance(node, _ALLOWED_NODES):
            raise TemplateRenderError(f"templates here cannot use Jinja's {type(node).__name__}")
        if isinstance(node, nodes.Filter) and node.name not in _FILTERS:
            raise TemplateRenderError(f"templates here have no filter {node.name}")
        if isinstance(node, nodes.Test) and node.name not in _ALLOWED_TESTS:
            raise TemplateRenderError(f"templates here have no test {node.name}")
        if isinstance(node, nodes.Call):
            callee_name = getattr(node.node, "attr", None) or getattr(node.node, "name", "that")
            if callee_name not in (_ALLOWED_METHODS if isinstance(node.node, nodes.Getattr) else _FUNCTIONS):
                raise TemplateRenderError(f"templates here cannot call {callee_name}")
    names = list(tree.find_all(nodes.Name))
    if len(names) > MAX_VARIABLE_USES:
        raise TemplateRenderError(f"a template uses variables at most {MAX_VARIABLE_USES} times")
    assigned = {name.name for name in names if name.ctx == "store"}
    for assignment in tree.find_all(nodes.Assign):
        uses = [name for name in assignment.find_all(nodes.Name) if name.ctx == "load"]
        # Otherwise each `set` could double the size of the previous variable.
        if len(uses) > 1 and any(name.name in assigned for name in uses):
            raise TemplateRenderError("a `set` that builds on another may use only that one variable, once")
