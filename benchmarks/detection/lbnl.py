"""LBNL's air handlers by day: a day counts as alarmed if any of its rows is in an episode.

    python -m benchmarks.detection.lbnl FOLDER [--tuning] [--open-fdd PYTHON]

The data: Granderson, Lin, Harding, Im and Chen, Scientific Data, 2020, doi:10.1038/s41597-020-0398-6.
"""

import argparse
import json
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np

from benchmarks.detection.halves import split_dataset
from benchmarks.detection.verdicts import compute_flagged_rows, read_column
from handrail.detection.findings import Flags
from handrail.detection.trends.loader import read_trend

LABEL = "Fault Detection Ground Truth"


def compute_row_flags(path: Path, open_fdd: Path | None) -> dict[str, Flags]:
    found = {
        "handrail": compute_flagged_rows(path, [LABEL]),
        "handrail, FC1 to FC15 alone": compute_flagged_rows(path, [LABEL], prefix="FC"),
    }
    if open_fdd:
        command = [open_fdd, Path(__file__).with_name("run_open_fdd.py"), path]
        printed = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        found |= {name: np.array(flags, dtype=bool) for name, flags in json.loads(printed).items()}
    return found


def compute_daily_results(path: Path, open_fdd: Path | None) -> dict[str, list[tuple[bool, bool]]]:
    """For each detector and day: whether the day is faulty, and whether it was alarmed."""
    trend, faulty = read_trend(path), read_column(path, LABEL) > 0
    days = np.array([str(trend.format_timestamp(row))[:10] for row in range(len(faulty))])
    return {
        name: [(bool(faulty[days == day].any()), bool(flagged[days == day].any())) for day in np.unique(days)]
        for name, flagged in compute_row_flags(path, open_fdd).items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--tuning", action="store_true", help="leave the held-out files unread")
    parser.add_argument("--open-fdd", type=Path, help="a Python that has open-fdd, pandas and pyyaml")
    given = parser.parse_args()
    parts = dict(
        list(split_dataset(path.name for path in given.folder.glob("*.csv")).items())[
            : 1 if given.tuning else None
        ]
    )
    scored = {
        name: compute_daily_results(given.folder / name, given.open_fdd)
        for name in set().union(*parts.values())
    }
    print("| files | detector | faulty days found | normal days alarmed | errors |\n|---|---|---|---|---|")
    for part, files in parts.items():
        days = defaultdict(list)
        for name in files:
            for detector, judged in scored[name].items():
                days[detector] += judged
        for detector, judged in days.items():
            faulty, alarmed = np.array(judged).T
            found, false = (faulty & alarmed).sum(), (~faulty & alarmed).sum()
            counts = f"{found} of {faulty.sum()} | {false} of {(~faulty).sum()} | {(faulty != alarmed).sum()}"
            print(f"| {part} | {detector} | {counts} |")


if __name__ == "__main__":
    main()
