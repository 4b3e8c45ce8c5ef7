"""Compares handrail with each baseline and prints the ratios. Needs Mosquitto and the extra `benchmarks`.

python -m benchmarks.speed [NAME…]
"""

import sys

from benchmarks.speed import commands, ingest, reading

MEASUREMENTS = (
    ingest.measure_cache,
    ingest.measure_history,
    commands.measure_cycles,
    commands.measure_latency,
    reading.measure_trend,
    reading.measure_start,
)

if __name__ == "__main__":
    print("| work | handrail | beside | theirs | ratio | target |\n|---|---|---|---|---|---|")
    for measure in MEASUREMENTS:
        if measure.__name__.removeprefix("measure_") in sys.argv[1:] or not sys.argv[1:]:
            for result in measure():
                print(result.format_row(), flush=True)
