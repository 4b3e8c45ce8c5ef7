"""Matches a whole message against the templates in `locales`. Every token must be consumed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import groupby

from hassil.intents import Intents
from hassil.recognize import recognize_all

from handrail.i18n.text import Language
from handrail.intents.entities import EntityIndex, Mention
from handrail.intents.quantities import Quantity, match_quantity
from handrail.intents.tokens import Token
from handrail.intents.vocabulary import LOCALES

# No template is longer, and the bound keeps the matching time linear in the message's length.
_MAX_CLAUSE_ITEMS = 10

Item = str | Mention | Quantity


@dataclass(frozen=True)
class Clause:
    template: str
    target: Mention | None  # None for "it".
    quantity: Quantity | None
    value_text: str


@dataclass(frozen=True)
class ParsedMessage:
    clauses: Sequence[Sequence[Clause]]  # Each clause's possible parses.
    is_ordered: bool


def parse_message(index: EntityIndex, tokens: Sequence[Token], language: Language) -> ParsedMessage | None:
    locale = LOCALES[language]
    items = _strip_courtesy(list(_replace_slots(index, tokens)), locale.courtesy)
    separators = {",", *locale.conjunctions, *locale.sequence_words}
    runs = [(key, list(run)) for key, run in groupby(items, lambda i: isinstance(i, str) and i in separators)]
    if len(items) == 1:  # "y" is both a conjunction and an answer.
        runs = [(False, items)]
    if not runs or runs[0][0] or runs[-1][0] or any(run == [","] for key, run in runs if key):
        return None
    clauses = []
    for run in (run for key, run in runs if not key):
        if not (parses := _parse_clause(run, language)):
            return None
        clauses.append(parses)
    return ParsedMessage(
        clauses, any(word in run for key, run in runs if key for word in locale.sequence_words)
    )


def _replace_slots(index: EntityIndex, tokens: Sequence[Token]) -> Iterator[Item]:
    mentions = {
        m.start: m for m in index.find_mentions(tokens, exact_only=True) if m.roles & {"device", "kind"}
    }
    position = 0
    while position < len(tokens):
        token = tokens[position]
        if mention := mentions.get(position):
            yield mention
            position = mention.end
        # A joined number may have lost its sign or its point: "to-18".
        elif not (token.has_ambiguous_separator or token.is_joined) and (
            quantity := match_quantity(tokens, position, index.units)
        ):
            yield quantity[0]
            position = quantity[1]
        else:
            yield token.text
            position += 1


def _strip_courtesy(items: list[Item], phrases: Sequence[str]) -> list[Item]:
    """Also removes the marks that end an order. A question mark stays, so "stop it?" matches nothing."""
    for phrase in (["!"], ["."], *(phrase.split() for phrase in phrases)):
        if items[-len(phrase) :] == phrase:
            items = items[: -len(phrase)]
            items = items[:-1] if items[-1:] == [","] else items
    for phrase in (["¡"], *(phrase.split() for phrase in phrases)):
        if items[: len(phrase)] == phrase:
            items = items[len(phrase) :]
            items = items[1:] if items[:1] == [","] else items
    return items


def _parse_clause(items: list[Item], language: Language) -> list[Clause]:
    is_question = items[-1] == "?"
    items = [item for item in items if not (is_question and item in ("¿", "?"))]
    targets = [item for item in items if isinstance(item, Mention)]
    quantities = [item for item in items if isinstance(item, Quantity)]
    # hassil ignores punctuation, which here can turn an order into a quotation or a heading.
    has_symbols = any(isinstance(item, str) and not item[-1].isalpha() for item in items)
    if has_symbols or len(items) > _MAX_CLAUSE_ITEMS or len(targets) > 1 or len(quantities) > 1:
        return []
    quantity = "@quantity @unit" if quantities and quantities[0].unit else "@quantity"
    placeholders = {Mention: "@target", Quantity: quantity}
    text = " ".join(item if isinstance(item, str) else placeholders[type(item)] for item in items)
    return [
        Clause(
            result.intent.name,
            targets[0] if targets else None,
            quantities[0] if quantities else None,
            str(result.entities["value"].value).strip() if "value" in result.entities else "",
        )
        for result in recognize_all(text, _compile_templates(language))
        if not is_question or result.intent.name.startswith("get_")
    ]


@cache
def _compile_templates(language: Language) -> Intents:
    locale = LOCALES[language]
    return Intents.from_dict(
        {
            "language": language,
            "intents": {name: {"data": [{"sentences": texts}]} for name, texts in locale.templates.items()},
            "expansion_rules": locale.expansion_rules,
            "lists": {"value": {"wildcard": True}},
        }
    )
