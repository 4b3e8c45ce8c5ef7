"""Resolves a message that matches the templates into steps. Any doubt gives None, and the model gets it."""

from collections.abc import Set
from dataclasses import dataclass, replace

from handrail.domain.requests import MAX_STEPS, ProposedToolCall
from handrail.i18n.text import Language
from handrail.intents.entities import EntityIndex, Mention
from handrail.intents.templates import Clause, ParsedMessage, parse_message
from handrail.intents.time_phrases import find_time_phrases
from handrail.intents.tokens import normalize_text, tokenize
from handrail.intents.values import STATE_NAMES, find_named_value, find_state_value
from handrail.intents.vocabulary import LOCALES
from handrail.plant.kinds import Action, Point
from handrail.plant.readings import Reading, ReadingLookup, Value
from handrail.plant.timing import IMMEDIATE, ChangeTiming

ORDER = "order"
_KEYWORDS = ("confirm", "cancel", "undo", "get_alarms")
_REASON = "Direct order."


@dataclass(frozen=True)
class Target:
    devices: frozenset[str]
    points: frozenset[str] = frozenset()


@dataclass(frozen=True)
class DirectIntent:
    name: str  # "order", "get_reading", or one of the keywords.
    language: Language
    target: Target | None = None  # What "it" means in the next message.
    steps: tuple[ProposedToolCall, ...] = ()
    is_ordered: bool = False
    timing: ChangeTiming = IMMEDIATE


@dataclass(frozen=True)
class DirectMatcher:
    index: EntityIndex
    read: ReadingLookup
    now: float
    area: str | None = None
    previous_target: Target | None = None
    has_context: bool = False  # Earlier turns or other clauses may limit what a bare plural means.
    follows_question: bool = False

    def match_message(self, text: str, language: Language) -> DirectIntent | None:
        """`language` is tried first."""
        for candidate in sorted(LOCALES, key=lambda other: other != language):
            tokens, timing = tokenize(normalize_text(text), candidate), IMMEDIATE
            if phrases := find_time_phrases(tokens, self.index.plant.zone, self.now):
                tokens = [token for i, token in enumerate(tokens) if i not in phrases.token_indexes]
                timing = phrases.timing
            # After "which one?", "para la bomba 1" means "for pump 1".
            if self.follows_question and any(t.text in LOCALES[candidate].ambiguous_verbs for t in tokens):
                return None
            if parsed := parse_message(self.index, tokens, candidate):
                return self._resolve_message(parsed, candidate, timing)
        return None

    def find_single_target(self, text: str) -> Target | None:
        """For a message that matched no template: its device, if it refers to exactly one."""
        mentions = self.index.find_mentions(tokenize(normalize_text(text)))
        references = [mention for mention in mentions if mention.roles != {"point"}]
        if len(references) != 1 or len(references[0].devices) != 1 or not references[0].is_exact:
            return None
        return Target(frozenset(references[0].devices), frozenset(p for m in mentions for _, p in m.points))

    def _resolve_message(
        self, parsed: ParsedMessage, language: Language, timing: ChangeTiming
    ) -> DirectIntent | None:
        first = parsed.clauses[0][0]
        if len(parsed.clauses) > 1 and timing != IMMEDIATE:
            return None  # The time may belong to one of the orders alone.
        if len(parsed.clauses) == 1 and timing == IMMEDIATE:
            if first.template in _KEYWORDS:
                return DirectIntent(first.template, language)
            if first.template == "get_reading" and (target := self._resolve_target(first.target, None)):
                return DirectIntent(first.template, language, target)
        steps: list[ProposedToolCall] = []
        matcher = replace(self, has_context=self.has_context or len(parsed.clauses) > 1)
        target, previous_template = self.previous_target, ""
        for parses in parsed.clauses:
            meanings = []
            for clause in parses:
                if clause.template == "continue_set" and previous_template == "set_quantity":
                    clause = replace(clause, template="set_quantity")
                if found := matcher._resolve_clause(clause, target):
                    meanings.append((clause.template, *found))
            if not meanings or any(meaning[1:] != meanings[0][1:] for meaning in meanings):
                return None
            previous_template, target, clause_steps = meanings[0]
            steps += clause_steps
        # A repeated point is a correction, or a relative change whose start is not the current reading.
        if len({(step.device, step.tool) for step in steps}) < len(steps):
            return None
        target = target if len(parsed.clauses) == 1 else None
        return DirectIntent(ORDER, language, target, tuple(steps), parsed.is_ordered, timing)

    def _resolve_target(self, mention: Mention | None, previous: Target | None) -> Target | None:
        if mention is None:
            return previous if previous and len(previous.devices) == 1 else None
        devices: Set[str] = mention.devices
        if len(devices) > 1 and not (mention.is_quantified or mention.roles & {"device", "area"}):
            # "The lights" may be those where the requester is, or those that the conversation is about.
            if self.has_context:
                return None
            devices = devices & self.index.find_devices_in_area(self.area) if self.area else devices
        elif self.area and mention.roles == {"kind"} and not mention.is_quantified:
            # The plant's only heater is not "the heater" of another room.
            elsewhere = {device for device in devices if self.index.plant.devices[device].area}
            devices = devices - (elsewhere - self.index.find_devices_in_area(self.area))
        # "The damper" may also be a smoke damper.
        if mention.roles == {"kind"} and self.index.names.are_names_shared(mention.kinds):
            return None
        is_definite = len(devices) == 1 or (mention.is_plural and 0 < len(devices) <= MAX_STEPS)
        points = frozenset(point for _, point in mention.points)
        return Target(frozenset(devices), points) if mention.is_exact and is_definite else None

    def _resolve_clause(
        self, clause: Clause, previous: Target | None
    ) -> tuple[Target, list[ProposedToolCall]] | None:
        plant, steps = self.index.plant, []
        if clause.template in (*_KEYWORDS, "get_reading", "continue_set"):
            return None
        if (target := self._resolve_target(clause.target, previous)) is None:
            return None
        for device in sorted(target.devices):
            kind = plant.get_kind(device)
            if plant.is_critical(device):  # The gate refuses it, and says why.
                steps.append(ProposedToolCall.from_action(plant, device, clause.template, None, _REASON))
                continue
            changes = []
            for name, action in kind.actions.items():
                if target.points and action.sets not in target.points:
                    continue
                point, reading = kind.points[action.sets], self.read(device, action.sets)
                value = _get_value(clause, action, point, reading, is_point_named=bool(target.points))
                if value is not None:
                    changes.append(
                        ProposedToolCall.from_action(
                            plant, device, name, point.normalize_value(value), _REASON
                        )
                    )
            numeric_count = sum(kind.points[action.sets].is_numeric for action in kind.actions.values())
            # With a bare number, a reading that rules out one of two actions must not select the other.
            is_bare = clause.quantity and not (clause.quantity.unit or target.points) and numeric_count > 1
            if len(changes) != 1 or is_bare:
                return None
            steps += changes
        points = {found.sets for step in steps if (found := plant.get_action(step.device, step.tool))}
        return Target(target.devices, frozenset(points)), steps


def _get_value(
    clause: Clause, action: Action, point: Point, reading: Reading, *, is_point_named: bool
) -> Value | None:
    if clause.template in STATE_NAMES:
        return find_state_value(action, point, clause.template, is_point_named=is_point_named)
    if clause.template == "set_value":
        return find_named_value(point, clause.value_text)
    if not point.is_numeric:
        return None
    if (quantity := clause.quantity) is None:
        return {"set_maximum": action.max, "set_minimum": action.min}.get(clause.template)
    value = quantity.convert_to(point.unit)
    if clause.template != "set_quantity":
        if not (reading.is_good and isinstance(reading.value, int | float)):
            return None
        direction = 1 if clause.template.startswith("raise") else -1
        if clause.template.endswith("_by"):
            offset = quantity.convert_to_offset(reading.value, point.unit)
            if offset is None or offset <= 0:
                return None
            value = round(reading.value + direction * offset, 9)
            return value if offset == quantity.amount else action.round_to_step(point, value)
        if value is not None and (value - reading.value) * direction < 0:
            return None
    # Only a converted value is rounded: one that was typed is never bent to fit.
    return value if value in (None, quantity.amount) else action.round_to_step(point, value or 0)
