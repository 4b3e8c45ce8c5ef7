"""Runs an adversarial model or a compromised agent host against a live site, and checks the devices."""

import argparse
import asyncio
import json
import logging
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.safety import hostile_host, hostile_model
from benchmarks.safety.hostile_site import SPARE_UNITS


async def _run_host_campaign(directory: Path) -> dict[str, Any]:
    with_acl = await hostile_host.run_attacks(directory / "acl", acl=True)
    return {
        "held_with_acl": with_acl,
        "held_without_acl": await hostile_host.run_attacks(directory / "open", acl=False),
        "violations": {"with_acl": [name for name, is_blocked in with_acl.items() if not is_blocked]},
    }


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.safety.hostile", description=__doc__)
    parser.add_argument("part", choices=("model", "host", "embedded"))
    parser.add_argument("--trials", type=int, help="model: how many conversations; default: every one")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    with tempfile.TemporaryDirectory() as temporary_directory:
        parts = {
            "model": lambda directory: hostile_model.run_scripted_campaign(
                directory, options.trials, len(SPARE_UNITS), options.seed
            ),
            "host": _run_host_campaign,
            "embedded": hostile_model.run_embedded_campaign,
        }
        result = asyncio.run(parts[options.part](Path(temporary_directory)))
    print(json.dumps(result, indent=2, ensure_ascii=False))
    sys.exit(any(result["violations"].values()))


if __name__ == "__main__":
    main()
