"""Converts a call of a write tool to steps. Devices, actions and values are left for the gate to validate."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BaseModel, Field, WithJsonSchema

from handrail.domain.requests import MAX_REASON_LENGTH, MAX_STEPS, ProposedToolCall
from handrail.plant.plant import Plant
from handrail.plant.scalars import parse_duration
from handrail.plant.timing import IMMEDIATE, ChangeTiming, parse_timestamp
from handrail.tools.context import ToolError
from handrail.tools.registry import ARGUMENTS_CONFIG, build_schema, validate_arguments

PROPOSE_CHANGES = "propose_changes"

_TimeText = Annotated[str, Field(max_length=64)]


class _ChangeArguments(BaseModel):
    model_config = ARGUMENTS_CONFIG

    device_id: str
    action: Annotated[str, Field(max_length=128)]
    value: Annotated[  # Any, so that validation never coerces it.
        Any, WithJsonSchema({"anyOf": [{"type": "number"}, {"type": "boolean"}, {"type": "string"}]})
    ]
    """The new absolute value, in the point's unit."""


class ProposeChangesArguments(BaseModel):
    """Proposes one or more changes as one request, which can be ordered, timed, temporary or a dry run."""

    model_config = ARGUMENTS_CONFIG

    changes: Annotated[
        # Inlined, because some model servers do not resolve `$ref`.
        list[Annotated[_ChangeArguments, WithJsonSchema(build_schema(_ChangeArguments))]],
        Field(min_length=1, max_length=MAX_STEPS),
    ]
    reason: Annotated[str, Field(min_length=1, max_length=MAX_REASON_LENGTH)]
    in_order: bool = False
    """Send each change only after the previous one is applied."""
    at: _TimeText | None = None
    """The next `18:00`, `2027-01-05 18:00` in the plant's time zone, or `30m` from now. Default: now."""
    duration: _TimeText | None = None
    """Such as `2h`; each point then reverts. Default: permanent."""
    dry_run: bool = False
    """Return the decision on each change, and propose nothing."""


@dataclass(frozen=True)
class WriteCall:
    steps: tuple[ProposedToolCall, ...]
    ordered: bool = False
    timing: ChangeTiming = IMMEDIATE
    dry_run: bool = False


def parse_write_call(plant: Plant, name: str, arguments: Mapping[str, Any], now: float) -> WriteCall:
    """Any `name` but propose_changes is taken as an action, so that the gate records an unknown one too."""
    if name != PROPOSE_CHANGES:
        return WriteCall((ProposedToolCall(name, dict(arguments)),))
    parsed = validate_arguments(ProposeChangesArguments, arguments)
    steps = tuple(
        ProposedToolCall.from_action(plant, change.device_id, change.action, change.value, parsed.reason)
        for change in parsed.changes
    )
    return WriteCall(steps, parsed.in_order, _parse_timing(plant, parsed, now), parsed.dry_run)


def _parse_timing(plant: Plant, arguments: ProposeChangesArguments, now: float) -> ChangeTiming:
    try:
        start = parse_timestamp(arguments.at, plant.zone, now) if arguments.at else None
    except ValueError as error:
        raise ToolError(f"at: {error}") from None
    try:
        duration_s = float(str(parse_duration(arguments.duration))) if arguments.duration else None
    except ValueError as error:
        raise ToolError(f"duration: {error}") from None
    if duration_s == 0:
        raise ToolError(f"duration: {arguments.duration!r} must be greater than zero.")
    return ChangeTiming(start, duration_s)
