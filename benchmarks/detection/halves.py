"""The fixed split of a data set's files. Settings are chosen on the first half alone."""

import hashlib
from collections.abc import Iterable


def split_dataset(names: Iterable[str]) -> dict[str, list[str]]:
    ordered = sorted(names, key=lambda name: hashlib.sha256(name.encode()).hexdigest())
    middle = len(ordered) // 2
    return {"tuning": ordered[:middle], "held out": ordered[middle:], "whole": ordered}
