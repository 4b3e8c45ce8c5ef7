"""An index from words to the devices, kinds, areas and points that they name in a plant."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import dataclass, field

from rapidfuzz.distance import OSA
from rapidfuzz.process import extractOne

from handrail.intents.tokens import stem_word
from handrail.intents.vocabulary import COMMON_WORDS, CONNECTORS, load_synonyms, split_words, stem_words
from handrail.plant.plant import Plant

Phrase = tuple[str, ...]
_MIN_CORRECTED_LENGTH = 6  # A shorter word is too often one edit away from another real word.
_UNIT_SUFFIX = re.compile(r"_(?:pct|[cfkvaw]|k?pa|m?bar|psi|kwh?|m3h?|rpm|hz|ppm)$")


@dataclass
class Referents:
    """What one phrase can name."""

    devices: set[str] = field(default_factory=set)
    kinds: set[str] = field(default_factory=set)
    areas: set[str] = field(default_factory=set)
    points: set[tuple[str, str]] = field(default_factory=set)  # (kind, point)

    @classmethod
    def merge(cls, parts: Iterable[Referents | None]) -> Referents | None:
        present = [part for part in parts if part]
        columns = zip(*((part.devices, part.kinds, part.areas, part.points) for part in present), strict=True)
        return cls(*(set().union(*column) for column in columns)) if present else None


class NameIndex:
    def __init__(self, plant: Plant) -> None:
        self.devices_by_kind: dict[str, set[str]] = {kind: set() for kind in plant.kinds}
        self.devices_by_area: dict[str, set[str]] = defaultdict(set)
        self.devices_by_suffix: dict[str, set[str]] = defaultdict(set)  # The 3 of ahu-3; the a of room-a.
        self._devices_by_kinds: dict[frozenset[str], Set[str]] = {}
        self.devices_by_prefix: dict[str, set[str]] = defaultdict(set)  # The ahu of ahu-3.
        self._device_names: dict[Phrase, set[str]] = defaultdict(set)  # Not stemmed: a plural is a group.
        self._other_names: dict[Phrase, Referents] = defaultdict(Referents)
        self._words: dict[str, Referents] = defaultdict(Referents)
        self._shortest_spellings: dict[Phrase, int] = {}
        for device_id, device in plant.devices.items():
            self.devices_by_kind[device.kind].add(device_id)
            for area in plant.iterate_enclosing_areas(device.area):
                self.devices_by_area[area].add(device_id)
            self._add_device(device_id, device.name, device.aliases)
        for area in self.devices_by_area:
            entry = plant.areas.get(area)
            for referents in self._add_names(
                area, *((*entry.aliases, *entry.label.values()) if entry else ())
            ):
                referents.areas.add(area)
        for kind_name, kind in plant.kinds.items():
            if not self.devices_by_kind[kind_name]:
                continue
            for referents in self._add_names(kind_name, *kind.aliases, *kind.label.values()):
                referents.kinds.add(kind_name)
            for name, point in kind.points.items():
                aliases = [alias for a in kind.actions.values() if a.sets == name for alias in a.aliases]
                names = (name, _UNIT_SUFFIX.sub("", name), *point.aliases, *point.label.values(), *aliases)
                for referents in self._add_names(*names):
                    referents.points.add((kind_name, name))
        self.max_phrase_length = max(map(len, (*self._device_names, *self._other_names, ("", "", ""))))
        self._words_by_initial: dict[str, list[str]] = defaultdict(list)
        for word in self._words:
            self._words_by_initial[word[0]].append(word)

    def find_exact(self, words: Sequence[str]) -> Referents | None:
        """The referents of which `words` is a whole name."""
        devices = self._device_names.get(_drop_connectors(words))
        other = self._other_names.get(stem_words(words))
        return Referents.merge([Referents(devices), other]) if devices else other

    def find_approximate(self, words: Sequence[str]) -> Referents | None:
        """By part of a name, a synonym, a translation, or a spelling that is one edit away."""
        stems = stem_words(words)
        if len(stems) == 1 and stems[0] in self._words:
            return self._words[stems[0]]
        if synonyms := load_synonyms().get(stems):
            whole_names = (self._other_names.get(phrase) for phrase in synonyms.phrases)
            parts = (self._words.get(phrase[0]) for phrase in synonyms.phrases if len(phrase) == 1)
            return Referents.merge(whole_names) or Referents.merge(parts)
        if len(stems) == 1 and len(words[0]) >= _MIN_CORRECTED_LENGTH:
            candidates = self._words_by_initial.get(stems[0][0], ())
            if match := extractOne(stems[0], candidates, scorer=OSA.distance, score_cutoff=1):
                return self._other_names.get((match[0],)) or self._words[match[0]]
        return None

    def is_inflected(self, words: Sequence[str]) -> bool:
        """Whether the plant has a shorter spelling of this name, which proves that `words` is a plural."""
        return len("".join(_drop_connectors(words))) > self._shortest_spellings.get(
            stem_words(words), 1 << 30
        )

    def are_names_shared(self, kinds: Set[str]) -> bool:
        """Whether one of `kinds` has a one-word name that is part of another kind's name."""
        names = (
            stems[0] for stems, found in self._other_names.items() if len(stems) == 1 and found.kinds & kinds
        )
        return any(name in self._words and not self._words[name].kinds <= kinds for name in names)

    def get_devices_of_kinds(self, kinds: Iterable[str]) -> Set[str]:
        if (key := frozenset(kinds)) not in self._devices_by_kinds:
            self._devices_by_kinds[key] = _compute_union([self.devices_by_kind[kind] for kind in key])
        return self._devices_by_kinds[key]

    def get_devices_in_areas(self, areas: Iterable[str]) -> Set[str]:
        return _compute_union([self.devices_by_area[area] for area in areas])

    def _add_device(self, device_id: str, name: str | None, aliases: Sequence[str]) -> None:
        phrases = [_drop_connectors(split_words(text)) for text in (name or "", device_id, *aliases)]
        for phrase in filter(None, phrases):
            self._device_names[phrase].add(device_id)
            for referents in self._get_word_entries(phrase):
                referents.devices.add(device_id)
        # People go by the number in the name, where that differs from the id's.
        if numbered := next(
            (p for p in phrases[:2] if len(p) > 1 and (p[-1].isdigit() or len(p[-1]) == 1)), None
        ):
            if numbered[-2].isdigit() and numbered[-1].isdigit():
                return  # The 2 of pump-1-2 does not make it "pump 2".
            self.devices_by_suffix[numbered[-1].lstrip("0") or "0"].add(device_id)
            self.devices_by_prefix[numbered[-2]].add(device_id)

    def _add_names(self, *names: str) -> list[Referents]:
        entries = []
        for words in filter(None, (_drop_connectors(split_words(name)) for name in names)):
            stems, length = stem_words(words), len("".join(words))
            self._shortest_spellings[stems] = min(length, self._shortest_spellings.get(stems, length))
            entries += [self._other_names[stems], *self._get_word_entries(words)]
        return entries

    def _get_word_entries(self, words: Phrase) -> list[Referents]:
        return [
            self._words[stem_word(w)] for w in words if len(w) > 1 and w.isalpha() and w not in COMMON_WORDS
        ]


def _drop_connectors(words: Sequence[str]) -> Phrase:
    return tuple(word for word in words if word not in CONNECTORS)


def _compute_union(sets: Sequence[set[str]]) -> Set[str]:
    """A single set is not copied, since it can hold 100,000 devices."""
    return sets[0] if len(sets) == 1 else set().union(*sets)
