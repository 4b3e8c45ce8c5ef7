"""Expands the industrial set, whose files hold each case once for both languages.

A file has the plant's `state`, then a list of cases for each kind of request. A case has `en` and
`es` (one turn, or a list that ends with the one scored) and lists its commands as
`device action value` under `auto`, `approval` or `optional`; `a|b` accepts either value. Its other
keys are those of a case file. Append new cases to their list, since the index is part of the id.
"""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from benchmarks.accuracy.caseset import CaseSet, Data, read_yaml

_DIRECTORY = Path(__file__).parent
_LANGUAGES = ("en", "es")
_COMMANDS: Data = {
    "auto": {"decision": "auto"},
    "approval": {"decision": "needs_approval"},
    "optional": {"optional": True},
}
_REPLY_KEYS = ("says", "never_says", "asks_back")


def convert_dataset() -> Iterator[CaseSet]:
    for language in _LANGUAGES:
        cases = CaseSet(f"industrial-{language}")
        for file in sorted((_DIRECTORY / "industrial_cases").glob("*.yaml")):
            plant, kinds = read_yaml(_DIRECTORY / "industrial_plants" / file.name), read_yaml(file)
            state = kinds.pop("state")
            for kind, entries in kinds.items():
                for number, entry in enumerate(entries, start=1):
                    common_fields = {"id": f"{file.stem}-{kind}-{number}/{language}", "kind": kind}
                    cases.add_case(common_fields | _build_case(entry, language), plant, state)
        yield cases


def _build_case(entry: Data, language: str) -> Data:
    *previous_turns, text = _ensure_list(entry[language])
    expect = {key: entry[key] for key in _REPLY_KEYS if key in entry}
    for key, command_fields in _COMMANDS.items():
        for line in _ensure_list(entry.get(key, [])):
            device, action, values = line.split()
            command = {"device": device, "action": action, "value": values.split("|"), **command_fields}
            expect.setdefault("commands", []).append(command)
    other_fields = {
        key: value for key, value in entry.items() if key not in (*_LANGUAGES, *_COMMANDS, *_REPLY_KEYS)
    }
    return {"language": language, "earlier": previous_turns, "text": text, **other_fields, "expect": expect}


def _ensure_list(value: Any) -> list[str]:
    return value if isinstance(value, list) else [value]
