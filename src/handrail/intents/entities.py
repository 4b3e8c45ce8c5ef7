"""Entity linking: finds the references to devices and points in a message, in one pass over its tokens."""

from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, replace
from functools import cached_property
from heapq import nsmallest

from handrail.intents.names import NameIndex, Referents
from handrail.intents.quantities import build_unit_index, match_quantity
from handrail.intents.tokens import Token, normalize_text, parse_ordinal, tokenize
from handrail.intents.vocabulary import COMMON_WORDS, CONNECTORS, collect_words, load_synonyms, stem_words
from handrail.plant.plant import Plant

_QUANTIFIERS = collect_words("quantifiers")
_PAIR_WORDS = collect_words("pair_words")
_LIST_SEPARATORS = collect_words("conjunctions") | {","}
_RANGE_WORDS = collect_words("range_words")
_MAX_RANGE_LENGTH = 500


@dataclass(frozen=True)
class Mention:
    """Consecutive terms that describe the same devices, such as "the fan speed of the office AHU"."""

    start: int  # Token indexes.
    end: int
    devices: Set[str]  # Empty if the plant has no such device.
    roles: frozenset[str]  # What its terms name: any of device, kind, area and point.
    kinds: frozenset[str] = frozenset()  # As named by its terms.
    points: frozenset[tuple[str, str]] = frozenset()  # (kind, point)
    is_exact: bool = True  # Every term is a whole name from the plant file.
    is_plural: bool = False
    is_quantified: bool = False  # By "all", "every" or "both".
    has_ambiguous_area: bool = False  # A word such as "room" is part of several areas' names.


class EntityIndex:
    def __init__(self, plant: Plant) -> None:
        self.plant = plant

    @cached_property
    def names(self) -> NameIndex:
        return NameIndex(self.plant)

    @cached_property
    def units(self) -> dict[tuple[str, ...], str]:
        return dict(build_unit_index(self.plant))

    def find_mentions(self, tokens: Sequence[Token], *, exact_only: bool = False) -> list[Mention]:
        mentions: list[Mention] = []
        index = 0
        while index < len(tokens):
            previous = mentions[-1] if mentions else None
            if previous and not _are_connectors(tokens[previous.end : index]):
                previous = None
            term = self._match_term(tokens, index, previous, exact_only)
            if term is None:
                quantity = match_quantity(tokens, index, self.units)
                index = quantity[1] if quantity else index + 1
                continue
            term = self._apply_numbers(tokens, term)
            if previous and (merged := _merge_mentions(previous, term)):
                mentions[-1] = merged
            else:
                mentions.append(term)
            index = term.end
        return [self._narrow_to_best_role(_extend_to_quantifier(tokens, mention)) for mention in mentions]

    def find_devices_in_area(self, area: str | None) -> Set[str]:
        """`area` is free text from a request."""
        referents = self.names.find_exact([token.text for token in tokenize(normalize_text(area or ""))])
        return self.names.get_devices_in_areas(referents.areas if referents else ())

    def find_candidate_devices(self, texts: Sequence[str], area: str | None, limit: int) -> list[str]:
        """The devices that `texts` may mean, the latest and most specific references first."""
        groups: list[Set[str]] = []
        for text in reversed(texts):
            mentions = self.find_mentions(tokenize(normalize_text(text)))
            groups += sorted((mention.devices for mention in mentions), key=len)
        groups.append(self.find_devices_in_area(area))
        return list(dict.fromkeys(device for group in groups for device in nsmallest(limit, group)))[:limit]

    def _match_term(
        self, tokens: Sequence[Token], start: int, previous: Mention | None, exact_only: bool
    ) -> Mention | None:
        if tokens[start].text in CONNECTORS:
            return None
        for end in reversed(list(self._iterate_phrase_ends(tokens, start))):
            words = [token.text for token in tokens[start:end]]
            exact = self.names.find_exact(words)
            if len(words) == 1 and (words[0] in COMMON_WORDS or not tokens[start].is_word):
                # "Lock" is a noun only after an article or another noun; a bare number is a value.
                is_noun = previous or (start and tokens[start - 1].text in CONNECTORS)
                if not (exact and is_noun and (exact.kinds or exact.devices) and len(words[0]) > 3):
                    return None
            if not exact and previous and "device" in previous.roles and len(words) == 1:
                exact = self._find_abbreviated_point(previous, words[0])
            if referents := exact or (None if exact_only else self.names.find_approximate(words)):
                return self._build_term(start, end, words, referents, is_exact=exact is not None)
            is_identifier = end < len(tokens) and tokens[end].is_joined and tokens[end].number is not None
            # A prefix of one letter, as in "p-103", is too short to be indexed as a word.
            if is_identifier and (siblings := self.names.devices_by_prefix.get(" ".join(words))):
                return self._build_term(start, end, words, Referents(devices=siblings), is_exact=False)
            synonyms = load_synonyms().get(stem_words(words))
            if synonyms and synonyms.is_location and not exact_only:
                return Mention(start, end, frozenset(), frozenset({"area"}), is_exact=False)
        return None

    def _find_abbreviated_point(self, owner: Mention, word: str) -> Referents | None:
        """In "ahu-3's fan", the only point of that device whose name starts with the word."""
        kinds = {self.plant.devices[device].kind for device in owner.devices}
        points = {
            (k, name) for k in kinds for name in self.plant.kinds[k].points if name.startswith(f"{word}_")
        }
        return Referents(points=points) if len(points) == 1 else None

    def _iterate_phrase_ends(self, tokens: Sequence[Token], start: int) -> Iterator[int]:
        word_count = 0
        for index in range(start, min(len(tokens), start + 3 * self.names.max_phrase_length)):
            if tokens[index].text in CONNECTORS:
                continue
            # In "pon la luz en 3" the number is a value, and in "la cámara a 5" the letter is a preposition.
            if index > start and tokens[index].number is not None and tokens[index - 1].text in CONNECTORS:
                return
            has_unit_symbol = any(token.text in ("%", "°") for token in tokens[index + 1 : index + 2])
            if not (_is_preposition(tokens, index) or has_unit_symbol):
                yield index + 1
            if (word_count := word_count + 1) == self.names.max_phrase_length:
                return

    def _build_term(
        self, start: int, end: int, words: Sequence[str], referents: Referents, *, is_exact: bool
    ) -> Mention:
        names = self.names
        devices_by_role = {
            "device": referents.devices,
            "kind": names.get_devices_of_kinds(referents.kinds),
            "area": names.get_devices_in_areas(referents.areas),
            "point": names.get_devices_of_kinds(kind for kind, _ in referents.points),
        }
        groups = {role: devices for role, devices in devices_by_role.items() if devices}
        is_plural = bool(referents.kinds or not is_exact) and any(
            len(word) > 2 and word.endswith("s") and not word.endswith("ss") for word in (words[0], words[-1])
        )
        # A name that is also a kind's, such as "lamp", may mean any device of that kind.
        is_certain = not (is_plural and not names.is_inflected(words)) and not (
            referents.devices and len(groups.get("kind", ())) > len(referents.devices)
        )
        devices = next(iter(groups.values())) if len(groups) == 1 else set[str]().union(*groups.values())
        kinds, points = frozenset(referents.kinds), frozenset(referents.points)
        term = Mention(
            start, end, devices, frozenset(groups), kinds, points, is_exact and is_certain, is_plural
        )
        return replace(term, has_ambiguous_area=len(referents.areas) > 1)

    def _apply_numbers(self, tokens: Sequence[Token], term: Mention) -> Mention:
        """Narrows a term by the numbers around it: "UTA 3", "pumps 1 and 2", "the second pump"."""
        by_suffix, is_prefix = (
            self.names.devices_by_suffix,
            tokens[term.end - 1].text in self.names.devices_by_prefix,
        )
        if not (term.kinds or (is_prefix and not term.is_exact)):
            return term
        suffixes, end = self._match_suffixes(tokens, term.end, is_plural=term.is_plural)
        start = term.start
        if not suffixes and start and term.kinds and (ordinal := parse_ordinal(tokens[start - 1].text)):
            suffixes, start = [str(ordinal)], start - 1
        matches = [by_suffix.get(suffix, set()) & term.devices for suffix in suffixes]
        numbered = replace(term, start=start, end=end, roles=frozenset({"device"}), points=frozenset())
        if matches and all(matches):
            is_plural = len(matches) > 1
            return replace(
                numbered, devices=set().union(*matches), is_plural=is_plural, is_quantified=is_plural
            )
        has_numbers = is_prefix or any(not term.devices.isdisjoint(by_suffix.get(n, ())) for n in "123")
        is_identifier = (
            end > term.end and suffixes[0].isdigit() and (tokens[term.end].is_joined or not term.points)
        )
        # "Pumps 1 and 9" names a device that does not exist; "lights 50" gives a value.
        if has_numbers and is_identifier and (not term.is_plural or any(matches)):
            return replace(numbered, devices=frozenset())
        return term

    def _match_suffixes(
        self, tokens: Sequence[Token], start: int, *, is_plural: bool
    ) -> tuple[list[str], int]:
        def get_suffix(index: int) -> str | None:
            if index >= len(tokens) or _is_preposition(tokens, index):
                return None
            text, quantity = tokens[index].text, match_quantity(tokens, index, self.units)
            if quantity:
                is_value = quantity[0].unit and not tokens[index].is_joined
                return str(int(text)) if text.isdecimal() and len(text) < 10 and not is_value else None
            return text if len(text) == 1 and text.isalpha() and text not in _LIST_SEPARATORS else None

        if (first := get_suffix(start)) is None:
            return [], start
        suffixes, end = [first], start + 1
        while is_plural and (following := get_suffix(end + 1)) is not None:
            if tokens[end].text in _LIST_SEPARATORS:
                suffixes, end = [*suffixes, following], end + 2
                continue
            is_range = (
                tokens[end].text in _RANGE_WORDS and suffixes == [first] and (first + following).isdigit()
            )
            if is_range and 0 < int(following) - int(first) < _MAX_RANGE_LENGTH:
                suffixes, end = [str(number) for number in range(int(first), int(following) + 1)], end + 2
            break
        return suffixes, end

    def _narrow_to_best_role(self, mention: Mention) -> Mention:
        """Where "fan" names both a kind and another kind's point, the kind is meant."""
        has_both_roles = mention.points and mention.kinds
        of_kind = mention.devices & self.names.get_devices_of_kinds(mention.kinds) if has_both_roles else None
        if of_kind and len(of_kind) < len(mention.devices):
            mention = replace(mention, devices=of_kind, is_exact=False)
        if mention.points and len(mention.devices) < 1000:
            kinds = {self.plant.devices[device].kind for device in mention.devices}
            mention = replace(mention, points=frozenset(pair for pair in mention.points if pair[0] in kinds))
        return mention


def _are_connectors(tokens: Sequence[Token]) -> bool:
    return len(tokens) <= 3 and all(token.text in CONNECTORS or token.text == "'" for token in tokens)


def _is_preposition(tokens: Sequence[Token], index: int) -> bool:
    following = tokens[index + 1] if index + 1 < len(tokens) else None
    takes_object = following is not None and (following.number is not None or following.text in CONNECTORS)
    return tokens[index].text == "a" and not tokens[index].is_joined and takes_object


def _merge_mentions(first: Mention, second: Mention) -> Mention | None:
    """None if the two describe different things."""
    both = first, second
    devices = first.devices if first.devices is second.devices else first.devices & second.devices
    is_exact = first.is_exact and second.is_exact
    # A kind in an area that has none is a reference to an unknown device, not two references.
    is_kind_in_area = any(
        "kind" in kind.roles and area.roles == {"area"} and (area.is_exact or not area.devices)
        for kind, area in (both, both[::-1])
    )
    are_different_points = first.roles == second.roles == {"point"} and first.points.isdisjoint(second.points)
    if are_different_points or not (devices or is_kind_in_area):
        return None
    return Mention(
        first.start,
        second.end,
        devices,
        first.roles | second.roles,
        first.kinds | second.kinds,
        (first.points & second.points) or (first.points | second.points),
        is_exact,
        any(part.is_plural for part in both),
        any(part.is_quantified for part in both),
        any(part.has_ambiguous_area for part in both),
    )


def _extend_to_quantifier(tokens: Sequence[Token], mention: Mention) -> Mention:
    for start in range(mention.start - 1, max(-1, mention.start - 4), -1):
        if tokens[start].text in _QUANTIFIERS:
            count = len(mention.devices)
            is_consistent = (
                count == 2
                if tokens[start].text in _PAIR_WORDS
                else count > 1 or "device" not in mention.roles
            )
            is_exact = mention.is_exact and is_consistent
            return replace(mention, start=start, is_quantified=True, is_plural=True, is_exact=is_exact)
        if tokens[start].text not in CONNECTORS:
            break
    return mention
