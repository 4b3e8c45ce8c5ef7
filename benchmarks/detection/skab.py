"""SKAB's outlier protocol: learn from each file's first 400 rows, and score every later row.

    python -m benchmarks.detection.skab FOLDER [--tuning]

The data: Katser and Kozitsin, Skoltech Anomaly Benchmark, 2020, doi:10.34740/KAGGLE/DSV/1693952.
"""

import argparse
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks.detection.halves import split_dataset
from benchmarks.detection.verdicts import compute_flagged_rows, read_column

TRAINING_ROWS = 400
LABELS = ("anomaly", "changepoint")


def compute_confusion_counts(path: Path) -> NDArray[np.intp]:
    """True negatives, false alarms, misses and true alarms."""
    flagged, faulty = compute_flagged_rows(path, LABELS, TRAINING_ROWS), read_column(path, "anomaly") > 0
    return np.bincount((2 * faulty + flagged)[TRAINING_ROWS:], minlength=4)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tuning", action="store_true", help="leave the held-out files unread")
    given = parser.parse_args()
    names = (path.relative_to(given.folder).as_posix() for path in given.folder.glob("*/[0-9]*.csv"))
    print("| files | F1 | false alarms | missed |\n|---|---|---|---|")
    for part, files in list(split_dataset(names).items())[: 1 if given.tuning else None]:
        quiet, false, missed, found = sum(compute_confusion_counts(given.folder / name) for name in files)
        f1 = found / (found + (false + missed) / 2)
        rates = f"{false / (false + quiet):.1%} | {missed / (missed + found):.1%}"
        print(f"| {part} ({len(files)}) | {f1:.3f} | {rates} |")


if __name__ == "__main__":
    main()
