"""What `handrail detect` says of each row of a file, with its defaults."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from handrail.detection.findings import Flags, Floats
from handrail.detection.trends.analysis import analyze_trend
from handrail.detection.trends.column_mapping import assign_roles_and_units
from handrail.detection.trends.loader import read_trend


def compute_flagged_rows(
    path: Path, ignore: Sequence[str], train_rows: int | None = None, prefix: str = ""
) -> Flags:
    """Only findings whose code starts with `prefix` count."""
    trend = read_trend(path, ignore)
    assign_roles_and_units(trend, {}, {})
    flagged = np.zeros(len(trend.values), dtype=bool)
    for episode in analyze_trend(trend, train_rows).episodes:
        flagged[episode.first_row : episode.last_row + 1] |= episode.finding.code.startswith(prefix)
    return flagged


def read_column(path: Path, name: str) -> Floats:
    trend = read_trend(path)
    return trend.values[:, [channel.name for channel in trend.channels].index(name)]
