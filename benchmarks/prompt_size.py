"""Measures the prompt tokens of the same requests on a plant of 11 devices and on one of 10,000.

python benchmarks/prompt_size.py [--model HUB_ID]
"""

import argparse
import asyncio
from importlib.resources import files
from pathlib import Path

import yaml

from handrail.agent.eval import runner
from handrail.agent.eval.cases import Case
from handrail.agent.eval.trials import Trial
from handrail.agent.local.cache import DEFAULT_MODEL
from handrail.agent.models import open_model
from handrail.plant.loader import parse_plant
from handrail.plant.plant import Plant
from handrail.plant.settings import ModelSettings
from handrail.simulator.plant import SimulatedPlant

SIZES = (11, 10_000)
NOW = 1_800_000_000
REQUESTS = (
    "How fast is the fan of ahu-3 going?",
    "I want ahu-1's fan at 55",
    "Súbele un grado a la consigna de la cámara 2",
    "Get both pumps in the pump house stopped",
    "Lower the fan",
    "Which cold room is warmest?",
    "¿Qué equipos están sin conexión?",
)


def build_plant(size: int) -> Plant:
    """The demo plant, with more devices of its own kinds, ten to an area."""
    source = yaml.safe_load(files("handrail.simulator").joinpath("demo.yaml").read_bytes())
    kinds = list(source["kinds"])
    for index in range(len(source["devices"]), size):
        kind = kinds[index % len(kinds)]
        name = f"{kind.replace('_', '-')}-{index}"
        source["devices"][name] = {"kind": kind, "topic": f"more/{name}", "area": f"Bay {index // 10}"}
    return parse_plant(yaml.safe_dump(source))


def build_trials(size: int) -> list[Trial]:
    plant = build_plant(size)
    reports = SimulatedPlant(plant, NOW).run_step(NOW)
    values = {
        (device, point): value for device, readings in reports.items() for point, value in readings.items()
    }
    return [Trial(Path(str(size)), Case(id=text, text=text), plant, NOW, values, {}) for text in REQUESTS]


async def run_benchmark(source: str) -> None:
    model = open_model(ModelSettings(use=f"local:{source}"), Path())
    small, large = [
        [r.prompt_tokens for r in await runner.evaluate(build_trials(size), model)] for size in SIZES
    ]
    print(f"{'devices':45}{SIZES[0]:>8}{SIZES[1]:>8}")
    for text, small_count, large_count in zip(
        (*REQUESTS, "all"), (*small, sum(small)), (*large, sum(large)), strict=True
    ):
        print(
            f"{text:45}{small_count:8}{large_count:8}"
            + (f"{large_count / small_count - 1:+8.0%}" if small_count else "")
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    asyncio.run(run_benchmark(parser.parse_args().model))
