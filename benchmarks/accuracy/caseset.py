"""A set of cases with their plants, split into a development half and a held-out half."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

Data = dict[str, Any]
SPLITS = ("work", "test")


class UnsupportedCaseError(Exception):
    """The reason why a case cannot be converted."""


def hash_text(text: str) -> bytes:
    return hashlib.sha256(text.encode()).digest()


def get_split(case_id: str) -> str:
    """An id is `<family>/<wording>`. Translations and paraphrases share a family, and so a split."""
    return SPLITS[hash_text(case_id.partition("/")[0])[0] % 2]


def read_yaml(path: Path) -> Any:
    return yaml.safe_load(path.read_bytes())


@dataclass
class CaseSet:
    name: str
    cases: list[Data] = field(default_factory=list)
    skipped_counts: Counter[str] = field(default_factory=Counter)
    _plants: dict[str, Data] = field(default_factory=dict)
    _states: dict[str, Data] = field(default_factory=dict)

    def add_case(self, case: Data, plant: Data, state: Data) -> None:
        """`state` covers the whole plant; the case stores only its differences from the first state."""
        path = f"plants/{plant['name']}-{hash_text(repr(plant)).hex()[:6]}.yaml".lower().replace(" ", "-")
        self._plants[path] = plant
        base_state = self._states.setdefault(path, state)
        overrides = {device: points for device, points in state.items() if points != base_state.get(device)}
        case = {**case, "plant": path, "state": overrides | case.get("state", {})}
        self.cases.append({key: value for key, value in case.items() if value})

    def write_files(self, output: Path) -> str:
        """Writes `<output>/<half>/<name>.yaml` and its plants, and returns a summary."""
        counts = []
        for split in SPLITS:
            cases = [case for case in self.cases if get_split(case["id"]) == split]
            states = {case["plant"]: self._states[case["plant"]] for case in cases}
            for path in states:
                _write_yaml(output / split / path, self._plants[path])
            _write_yaml(output / split / f"{self.name}.yaml", {"cases": cases, "states": states})
            counts.append(f"{len(cases)} {split}")
        lines = [f"{self.name}: {len(self.cases)} cases; written {', '.join(counts)}"]
        return "\n".join(
            lines + [f"  {count} left out: {reason}" for reason, count in self.skipped_counts.most_common()]
        )


class _NoAliasDumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True


def _write_yaml(path: Path, data: Data) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    text = yaml.dump(data, None, _NoAliasDumper, allow_unicode=True, sort_keys=False, default_flow_style=None)
    path.write_text(text, encoding="utf-8")
