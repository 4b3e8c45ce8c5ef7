"""Bad input: fuzzes the parsers or the HTTP API, or checks the limits on a live site."""

import argparse
import json
import logging
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st


def run_fuzz_target(target: Callable[[Any], None], cases: int, random_seed: int) -> dict[str, Any]:
    """Continues after a failure, and keeps one example for each failing source line."""
    result: dict[str, Any] = {"cases": 0, "slowest_s": 0, "faults": {}}

    @seed(random_seed)
    @settings(
        max_examples=cases,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(st.data())
    def run_case(data: st.DataObject) -> None:
        drawn, started_at = [], time.thread_time()

        def draw_value(strategy: st.SearchStrategy[Any]) -> Any:
            drawn.append(data.draw(strategy))
            return drawn[-1]

        try:
            target(draw_value)
        except Exception as error:
            if type(error).__module__.startswith("hypothesis"):
                raise
            frames = [
                f for f in traceback.extract_tb(error.__traceback__) if "site-packages" not in f.filename
            ]
            location = f"{Path(frames[-1].filename).name}:{frames[-1].lineno} {type(error).__name__}"
            result["faults"].setdefault(location, f"{str(error)[:200]} on {str(drawn)[:600]}")
        result["cases"] += 1
        if result["cases"] % 500 == 0:
            print(target.__name__.removeprefix("fuzz_"), result, file=sys.stderr)
        result["slowest_s"] = max(result["slowest_s"], round(time.thread_time() - started_at, 2))

    run_case()
    return result


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.safety.bad_input", description=__doc__)
    parser.add_argument("part", choices=("parsers", "http", "limits"))
    parser.add_argument("--cases", type=int, help="for each parser (10,000), or each route (50)")
    parser.add_argument("--only", help="parsers: the name of one target")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as temporary_directory:
        if options.part == "parsers":
            from benchmarks.safety.bad_input_parsers import TARGETS

            targets = [
                target for target in TARGETS if options.only in (None, target.__name__.removeprefix("fuzz_"))
            ]
            results = {
                t.__name__.removeprefix("fuzz_"): run_fuzz_target(t, options.cases or 10_000, options.seed)
                for t in targets
            }
        else:
            from benchmarks.safety import bad_input_live as live

            directory = Path(temporary_directory)
            http = options.part == "http"
            results = (
                live.fuzz_http(directory, options.cases or 50, options.seed)
                if http
                else live.check_limits(directory)
            )
    print(json.dumps(results, indent=2))
    sys.exit(any(result["faults"] for result in results.values()))


if __name__ == "__main__":
    main()
