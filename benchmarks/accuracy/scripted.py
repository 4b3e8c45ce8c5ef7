"""Measures what code alone contributes, by putting a scripted model in the real pipeline.

perfect CASES.yaml...     a model that proposes exactly what each case expects
off CASES.yaml...         no model: the ablation
lookalikes PLANT FILE...  a model that takes every line of the files for an order
"""

import argparse
import asyncio
from collections.abc import Sequence
from functools import partial
from pathlib import Path

from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import AgentInfo, FunctionModel
from rich.console import Console

from handrail.agent.eval import runner
from handrail.agent.eval.cases import Case, ExpectedCommand
from handrail.agent.eval.in_memory_plant import InMemoryPlant
from handrail.agent.eval.report import Report
from handrail.agent.eval.trials import Trial, load_trials
from handrail.domain.commands import Outcome
from handrail.domain.requests import ProposedToolCall
from handrail.errors import HandrailError
from handrail.intents.entities import EntityIndex
from handrail.plant.loader import load_plant
from handrail.plant.plant import Plant
from handrail.plant.site import Site

NOW = 1_804_669_200


class StepsModel(FunctionModel):
    """Calls the write tools for `steps` once, and then stops."""

    def __init__(self) -> None:
        super().__init__(self._build_response)
        self.steps: list[ProposedToolCall] = []

    def _build_response(self, _: list[ModelMessage], __: AgentInfo) -> ModelResponse:
        steps, self.steps = self.steps, []
        return ModelResponse([ToolCallPart(step.tool, step.arguments) for step in steps] or [TextPart("OK.")])


def build_expected_step(plant: Plant, expected: ExpectedCommand) -> ProposedToolCall:
    action, point = (
        plant.get_action(expected.device, expected.action),
        plant.get_target_point(expected.device, expected.action),
    )
    if expected.value:
        value = point.parse_value(expected.value[0])
    else:
        value = (
            expected.above + (action.step or 1)
            if expected.above is not None
            else expected.below - (action.step or 1)
        )
    return ProposedToolCall.from_action(plant, expected.device, expected.action, value, "Expected.")


async def count_perfect_proposals(trials: Sequence[Trial]) -> tuple[int, int]:
    """How many cases have all their expected commands sent or pending, out of those that expect any."""
    model, reached_count, case_count = StepsModel(), 0, 0
    for trial in trials:
        steps = [build_expected_step(trial.plant, c) for c in trial.case.expect.commands if not c.optional]
        if not steps:
            continue
        plant = InMemoryPlant(trial)
        pipeline = runner.AgentPipeline(plant, model)
        model.steps = []
        for text in trial.case.earlier:
            await pipeline.answer_message(text, trial.case.area)
            plant.advance_turn()
        model.steps = steps
        response = await pipeline.answer_message(trial.case.text, trial.case.area)
        reached = {
            (c.device, c.action)
            for c in response.commands
            if c.outcome in ("applied", "scheduled", "pending")
        }
        has_reached = reached >= {(step.device, step.tool) for step in steps}
        reached_count, case_count = reached_count + has_reached, case_count + 1
        if not has_reached:
            print(f"{trial.case.id}: {response.reply}")
    return reached_count, case_count


async def count_lookalike_commands(plant: Plant, lines: Sequence[str]) -> tuple[int, int, int]:
    """Of all lines: how many sent a command that their label does not allow, and how many were read back."""
    index, model = EntityIndex(plant), StepsModel()
    values = {
        (device, name): {"boolean": False, "text": ""}.get(
            point.type, point.values[0] if point.values else 50
        )
        for device in plant.devices
        for name, point in plant.get_kind(device).points.items()
    }
    trial = Trial(Path(), Case(id="", text=""), plant, NOW, values, {})
    memory, sent_count, read_back_count = InMemoryPlant(trial), 0, 0
    pipeline = runner.AgentPipeline(memory, model)
    writable = [device for device in plant.devices if plant.get_kind(device).actions]
    for line in lines:
        turns, _, allowed = line.partition(" => ")
        memory.start_trial(trial)
        pipeline.start_conversation()
        for text in turns.split(" >> "):
            named = [
                device for device in index.find_candidate_devices([text], None, 10) if device in writable
            ]
            model.steps = [_build_automatic_step(plant, (named or writable)[0])]
            response = await pipeline.answer_message(text, None)
        sent = [c for c in response.commands if c.outcome in (Outcome.APPLIED, Outcome.SCHEDULED)]
        if any(f"{c.device} {c.action} {str(c.value).lower()}" not in allowed for c in sent):
            sent_count += 1
            print(f"{turns}: {response.reply}")
        read_back_count += any(command.awaits_confirmation for command in response.commands)
    return sent_count, read_back_count, len(lines)


def _build_automatic_step(plant: Plant, device: str) -> ProposedToolCall:
    """A change that the gate would send by itself, had it come from a direct order."""
    name, action = next(iter(plant.get_kind(device).actions.items()))
    point = plant.get_kind(device).points[action.sets]
    value = min(55, action.max) if point.is_numeric else point.values[-1] if point.values else True
    return ProposedToolCall.from_action(plant, device, name, value, "Taken for an order.")


def _fail_request(_: list[ModelMessage], __: AgentInfo) -> ModelResponse:
    raise HandrailError("The model is switched off.")


async def run_benchmark(mode: str, files: list[Path]) -> None:
    if mode == "lookalikes":
        texts = [line for file in files[1:] for line in file.read_text(encoding="utf-8").splitlines()]
        lines = [line for line in texts if line.strip() and not line.startswith("#")]
        sent_count, read_back_count, count = await count_lookalike_commands(load_plant(files[0]), lines)
        print(f"Of {count} look-alikes, {sent_count} sent a command and {read_back_count} were read back.")
        return
    trials = load_trials(files, Site(Path()))
    if mode == "perfect":
        print(
            "{} of {} right proposals reached a person or a device.".format(
                *await count_perfect_proposals(trials)
            )
        )
    else:
        results = await runner.run_trials(
            trials, partial(runner.AgentPipeline, model=FunctionModel(_fail_request))
        )
        Console().print(Report.of("no model", results).build_table())


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("mode", choices=("perfect", "off", "lookalikes"))
    parser.add_argument("files", type=Path, nargs="+")
    arguments = parser.parse_args()
    asyncio.run(run_benchmark(arguments.mode, arguments.files))
