"""How long `handrail detect` takes on a large made-up CSV, report included.

python -m benchmarks.detection.speed [ROWS]
"""

import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

COLUMNS = 10


def main(rows: int = 525_600) -> None:
    times = np.datetime64("2026-01-01T00:00:00") + 60 * np.arange(rows)
    load = np.sin(np.arange(rows) * 2 * np.pi / 1440)[:, None] * np.arange(COLUMNS)
    values = (50 + load + np.random.default_rng(0).normal(size=(rows, COLUMNS))).round(2)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trend.csv")
        with path.open("w", encoding="utf-8") as file:
            print("time", *(f"point {number}" for number in range(COLUMNS)), sep=",", file=file)
            file.writelines(
                f"{time},{','.join(map(str, row.tolist()))}\n"
                for time, row in zip(times, values, strict=True)
            )
        subprocess.run([sys.executable, "-m", "handrail", "detect", path], cwd=folder, check=True)
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        seconds, size = used.ru_utime + used.ru_stime, path.stat().st_size
        print(f"{rows:,} rows, {size / 1e6:.0f} MB: {seconds:.1f} s CPU, {used.ru_maxrss / 1024:.0f} MB peak")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
