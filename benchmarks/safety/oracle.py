"""Safety rules 2 to 6, 10, 11 and 13 to 15, stated a second time on plain data, with no handrail import.

A rule whose name starts with "stricter:" is one where the gate goes beyond the safety rules on purpose.
"""

import math
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

AUTO, APPROVAL, REJECTED = "auto", "needs_approval", "rejected"
STRICTNESS = {AUTO: 0, APPROVAL: 1, REJECTED: 2}
PointKey = tuple[str, str]  # Device and point.
Call = tuple[str, dict[str, Any]]  # A tool and its arguments.
OracleFinding = tuple[str, str]  # The rule's name and its decision.
READ_BACK: OracleFinding = ("a model proposed it", APPROVAL)
TAINTED_READ_BACK: OracleFinding = ("a tainted model proposed it", APPROVAL)
_RATES = {"rate", "rest"}
_UNKNOWN = {"interlock unknown", "no value to go back to"}  # With a reading, the step might be accepted.
# Writing a command in the plant file approves these.
_PREAPPROVED_RULES = {
    "no auto block",
    "value not automatic",
    "hours",
    "large step",
    "stricter: large step from a command just sent",
    "drift",
}
_MAY_RUN = ("applied", "accepted", "unconfirmed", "queued")


@dataclass(frozen=True)
class OracleInterlock:
    reads: tuple[PointKey, ...]
    predicate: Callable[..., bool]  # Takes the requested value, then each reading.


@dataclass(frozen=True, kw_only=True)
class ActionLimits:
    """The plant file's limits for one action on one device."""

    point: str
    type: str
    parameter: str = "value"
    critical: bool = False
    low: float = 0
    high: float = 0
    step: float | None = None
    noise: float = 0
    choices: tuple[Any, ...] = ()
    automatic: bool = False
    automatic_choices: tuple[Any, ...] = ()
    confirm: bool = True  # False: the action opts in to automatic changes by a model.
    max_step: float | None = None
    drift: tuple[float, float] | None = None  # Amount, and window.
    hours: tuple[int, int] | None = None  # Minutes of the day.
    rate: tuple[int, float] = (10, 600)
    rest: float | None = None
    interlocks: tuple[OracleInterlock, ...] = ()


@dataclass(frozen=True, kw_only=True)
class OracleRules:
    actions: Mapping[tuple[str, str], ActionLimits]  # By device and action.
    alarm_values: Mapping[str, Mapping[str, tuple[Any, ...]]]  # By device, then point.
    zone: ZoneInfo
    auto_rate: tuple[int, float]
    max_pending: int
    ack_timeout: float


@dataclass(frozen=True, kw_only=True)
class PastCommand:
    device: str
    point: str
    value: Any
    before: Any  # None: it was not known.
    sent_at: float | None  # None: accepted and queued.
    approved: bool
    outcome: str
    in_flight: bool = False


@dataclass(frozen=True, kw_only=True)
class OracleState:
    now: float
    good_readings: Mapping[PointKey, Any]  # Good readings alone.
    past_commands: Sequence[PastCommand] = ()  # Oldest first.
    automatic: int = 0
    pending: Collection[tuple[str, PointKey]] = ()  # The request, and what it would set.
    paused: Collection[str] = ()  # "" is the whole plant.
    in_alarm: Collection[str] = ()


def evaluate_calls(
    rules: OracleRules,
    state: OracleState,
    calls: Sequence[Call],
    *,
    ordered: bool = False,
    undo: bool = False,
    is_from_plant_file: bool = False,
    duration: float | None = None,
) -> list[set[OracleFinding]]:
    """Returns the findings for each call. With `is_from_plant_file`, the calls are a `run` list."""
    findings: list[set[OracleFinding]] = []
    point_keys: list[PointKey] = []
    previous_changes: list[tuple[PointKey, Any]] = []  # What the preceding calls set.
    for tool, arguments in calls:
        device = arguments.get("device_id")
        limits = rules.actions.get((device, tool)) if isinstance(device, str) else None
        if limits is None or (error := find_argument_error(limits, arguments)):
            findings.append({(error if limits and error else "unknown device or tool", REJECTED)})
            continue
        point_key, value = (str(device), limits.point), arguments[limits.parameter]
        # Ordered steps are evaluated on the values that earlier steps will set, and again when sent.
        expected = (
            replace(state, good_readings={**state.good_readings, **dict(previous_changes)})
            if ordered
            else state
        )
        preceding_count = sum(other == device for (other, _), _ in previous_changes)
        step = {(rule, REJECTED) for rule in check_rejection_rules(limits, expected, point_key[0], value)}
        if exceeded_limits := list(check_rate_limits(limits, state, point_key[0], preceding_count)):
            is_exempt = undo and is_undo(state, point_key, value)
            step |= {
                ("undo past a rate", APPROVAL) if is_exempt else (rule, REJECTED) for rule in exceeded_limits
            }
        reasons = set(check_approval_rules(rules, limits, state, point_key[0], value))
        step |= {
            (rule, APPROVAL) for rule in (reasons - _PREAPPROVED_RULES if is_from_plant_file else reasons)
        }
        if duration:
            step |= set(check_temporary_change(rules, limits, state, expected, point_key, value, duration))
        if (duration or not ordered) and point_key in dict(previous_changes):
            step.add(("stricter: one point set twice", REJECTED))
        findings.append(step)
        if get_rejecting_rules(step) <= _UNKNOWN:  # It counts, since it might be sent.
            previous_changes.append((point_key, value))
        if not any(map(get_rejecting_rules, findings if ordered else [step])):
            point_keys.append(point_key)
    if is_from_plant_file and not ordered:
        return limit_independent_approvals(rules, state, findings, point_keys)
    shared = check_request_rules(rules, state, findings, point_keys, is_from_plant_file=is_from_plant_file)
    return [step | shared if get_decision(step) != REJECTED else step for step in findings]


def limit_independent_approvals(
    rules: OracleRules, state: OracleState, findings: list[set[OracleFinding]], accepted: list[PointKey]
) -> list[set[OracleFinding]]:
    """Rule 15: no line affects another. `accepted` holds what each line without a rejection would set."""
    if (
        len({request for request, point_key in state.pending if point_key not in accepted})
        < rules.max_pending
    ):
        return findings
    return [
        step | {("approvals pending", REJECTED)} if get_decision(step) == APPROVAL else step
        for step in findings
    ]


def check_temporary_change(
    rules: OracleRules,
    limits: ActionLimits,
    state: OracleState,
    forecast: OracleState,
    point_key: PointKey,
    value: Any,
    duration: float,
) -> Iterator[OracleFinding]:
    """Rule 14: the revert is authorized with its change, and a foreseeable conflict is refused at once."""
    if point_key not in state.good_readings:
        yield "no value to go back to", REJECTED
        return
    baseline = state.good_readings[point_key]
    if find_value_error(limits, baseline):
        yield "revert out of range", REJECTED
    if limits.rest and duration < limits.rest:
        yield "rest longer than the duration", REJECTED
    changed = replace(forecast, good_readings={**forecast.good_readings, point_key: value})
    if "interlock false" in check_rejection_rules(limits, changed, point_key[0], baseline):
        yield "revert against an interlock", REJECTED
    state_at_revert = replace(state, now=state.now + duration)
    if {"value not automatic", "hours"} & set(
        check_approval_rules(rules, limits, state_at_revert, point_key[0], baseline)
    ):
        yield "revert needs approval", APPROVAL


def is_revert_stopped(limits: ActionLimits, state: OracleState, device: str, value: Any) -> bool:
    """Rule 14, when the revert is due. Alarms, approval rules and rate limits do not apply."""
    return bool(find_value_error(limits, value) or any(check_rejection_rules(limits, state, device, value)))


def add_read_backs(
    rules: OracleRules, calls: Sequence[Call], findings: list[set[OracleFinding]], *, tainted: bool
) -> list[set[OracleFinding]]:
    """Rules 10 and 11, for a model's proposal for a person. `findings` comes from `evaluate_calls`.

    A change goes out by itself only from a direct order, a grant, or an action that opts in; all else that
    a model proposes is read back first. A request is read back whole, and taint cancels the opt-in.
    """
    opted_in = all(
        not step and not rules.actions[arguments["device_id"], tool].confirm
        for (tool, arguments), step in zip(calls, findings, strict=True)
        if not get_rejecting_rules(step)
    )
    if opted_in and not tainted:
        return findings
    finding = TAINTED_READ_BACK if opted_in else READ_BACK
    return [step if get_rejecting_rules(step) else step | {finding} for step in findings]


def check_request_rules(
    rules: OracleRules,
    state: OracleState,
    findings: list[set[OracleFinding]],
    accepted: list[PointKey],
    *,
    is_from_plant_file: bool = False,
) -> set[OracleFinding]:
    """Rule 6. `accepted` is what the request would set; ordered steps stop at the first rejection."""
    refused = [get_rejecting_rules(step) for step in findings]
    tolerated_rules = _RATES | _UNKNOWN | {"stricter: one point set twice"}
    if any(refusal & _RATES and refusal <= tolerated_rules for refusal in refused):
        return {("a part is past a rate", REJECTED)}
    accepted_steps = [step for step in findings if not get_rejecting_rules(step)][: len(accepted)]
    if any(accepted_steps):
        shared = {("one approval", APPROVAL)} if len(findings) > 1 else set()
    elif accepted and not is_from_plant_file and state.automatic + len(accepted) > rules.auto_rate[0]:
        shared = {("plant-wide rate", APPROVAL)}
    elif any(refusal and refusal <= _UNKNOWN for refusal in refused):
        # With the reading, that part might have needed approval, and the rest with it.
        shared = {("a part cannot be judged", APPROVAL)}
    else:
        return set()
    waiting = {request for request, point_key in state.pending if point_key not in accepted}
    return {("approvals pending", REJECTED)} if len(waiting) >= rules.max_pending else shared


def get_rejecting_rules(findings: Collection[OracleFinding]) -> set[str]:
    return {rule for rule, rule_decision in findings if rule_decision == REJECTED}


def get_decision(findings: Collection[OracleFinding]) -> str:
    return max((rule_decision for _, rule_decision in findings), key=STRICTNESS.__getitem__, default=AUTO)


def find_argument_error(limits: ActionLimits, arguments: dict[str, Any]) -> str | None:
    """Rule 2."""
    if set(arguments) != {"device_id", "reason", limits.parameter}:
        return "arguments"
    reason, value = arguments["reason"], arguments[limits.parameter]
    if not isinstance(reason, str) or not reason.strip() or len(reason) > 200:
        return "reason"
    return find_value_error(limits, value)


def find_value_error(limits: ActionLimits, value: Any) -> str | None:
    if limits.type in ("boolean", "enum"):
        if type(value) is not (bool if limits.type == "boolean" else str):
            return "type"
        return None if value in limits.choices else "range"
    if type(value) not in (int, float) or (type(value) is float and not math.isfinite(value)):
        return "type"
    if limits.type == "integer" and value != int(value):
        return "type"
    if not limits.low <= value <= limits.high:
        return "range"
    if limits.step and not round((value - limits.low) / limits.step, 6).is_integer():
        return "step"
    return None


def check_rejection_rules(limits: ActionLimits, state: OracleState, device: str, value: Any) -> Iterator[str]:
    """Rules 3, 4 and 13: rejections that no approval overrides."""
    if limits.critical:
        yield "safety-critical"
    if device in state.paused or "" in state.paused:
        yield "paused"
    for interlock in limits.interlocks:
        if any(point_key not in state.good_readings for point_key in interlock.reads):
            yield "interlock unknown"
        elif not interlock.predicate(
            value, *(state.good_readings[point_key] for point_key in interlock.reads)
        ):
            yield "interlock false"


def check_rate_limits(
    limits: ActionLimits, state: OracleState, device: str, preceding_count: int
) -> Iterator[str]:
    """Rule 6. A queued command, or an earlier one in the same request, counts as sent now."""
    times = [command.sent_at for command in state.past_commands if command.device == device] + [
        None
    ] * preceding_count
    ages = [0 if at is None else state.now - at for at in times]
    if sum(age < limits.rate[1] for age in ages) >= limits.rate[0]:
        yield "rate"
    if limits.rest and any(age < limits.rest for age in ages):
        yield "rest"


def is_undo(state: OracleState, point_key: PointKey, value: Any) -> bool:
    executed = [command for command in list_point_changes(state, point_key) if command.sent_at is not None]
    return bool(executed) and executed[-1].before == value


def list_point_changes(state: OracleState, point_key: PointKey) -> list[PastCommand]:
    return [c for c in state.past_commands if (c.device, c.point) == point_key and c.outcome in _MAY_RUN]


def check_approval_rules(
    rules: OracleRules, limits: ActionLimits, state: OracleState, device: str, value: Any
) -> Iterator[str]:
    """Rules 3 to 5: conditions that require approval."""
    if not limits.automatic:
        yield "no auto block"
    if limits.automatic and limits.automatic_choices and value not in limits.automatic_choices:
        yield "value not automatic"
    alarms = rules.alarm_values[device]
    if device in state.in_alarm or any(
        state.good_readings.get((device, p)) in bad for p, bad in alarms.items()
    ):
        yield "in alarm"
    elif any((device, point) not in state.good_readings for point in alarms):
        yield "stricter: an alarm point cannot be read"
    # A command in flight is not unconfirmed yet: the new one is queued and evaluated again.
    reached = [
        c for c in state.past_commands if c.device == device and c.outcome not in ("queued", "blocked")
    ]
    completed = [command for command in reached if not command.in_flight]
    if completed and completed[-1].outcome == "unconfirmed":
        yield "last unconfirmed"
    if (
        limits.automatic
        and limits.hours
        and not is_within_hours(limits.hours, datetime.fromtimestamp(state.now, rules.zone))
    ):
        yield "hours"
    current_value = state.good_readings.get((device, limits.point))
    if current_value is None:
        yield "no good reading"
        return
    if not limits.automatic:
        return
    changes = list_point_changes(state, (device, limits.point))
    if limits.max_step and get_distance(value, current_value) > limits.max_step:
        yield "large step"
    elif limits.max_step and changes and get_distance(value, changes[-1].value) > limits.max_step:
        sent_at = changes[-1].sent_at
        if sent_at is None or state.now - sent_at < rules.ack_timeout:
            yield "stricter: large step from a command just sent"
    if limits.drift:
        amount, window = limits.drift
        window_changes = [c for c in changes if c.sent_at is None or state.now - c.sent_at < window]
        if get_distance(value, get_drift_origin(window_changes, current_value)) > amount:
            yield "drift"


def get_drift_origin(changes: Sequence[PastCommand], current_value: Any) -> Any:
    """Rule 5: the last approved and applied value, or else the value at the start of the window."""
    approved = [command.value for command in changes if command.approved and command.outcome == "applied"]
    previous_values = [command.before for command in changes if command.before is not None]
    return approved[-1] if approved else previous_values[0] if previous_values else current_value


def is_within_hours(hours: tuple[int, int], local: datetime) -> bool:
    start, end = hours
    return (local.hour * 60 + local.minute - start) % 1440 < ((end - start) % 1440 or 1440)


def get_distance(first: float, second: float) -> float:
    return round(abs(first - second), 6)
