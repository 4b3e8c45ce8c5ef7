"""Runs trials through the real templates, agent, gate and replies, or through another system."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from msgspec.structs import replace
from pydantic_ai.models import Model

from handrail.agent.eval.in_memory_plant import REQUESTER, InMemoryPlant
from handrail.agent.eval.scoring import RequestPath, TrialResponse, TrialResult, score_trial
from handrail.agent.eval.trials import Trial
from handrail.agent.models import OpenedModel
from handrail.agent.planner.planner import Planner
from handrail.agent.response import AgentResponse
from handrail.agent.router import RequestRouter
from handrail.formatting.replies import format_reply
from handrail.intents.claims import contains_claim, remove_claims
from handrail.intents.entities import EntityIndex
from handrail.tools.conversation import Conversation

REQUEST_TIMEOUT_S = 3600


class SystemUnderTest(Protocol):
    async def warm_up(self) -> None: ...

    def start_conversation(self) -> None: ...

    async def answer_message(self, text: str, area: str | None) -> TrialResponse: ...


class AgentPipeline:
    """Templates first, then the agent; the gate evaluates and code formats the reply, as in production."""

    def __init__(self, plant: InMemoryPlant, model: OpenedModel | Model) -> None:
        self._plant, self._index = plant, EntityIndex(plant.plant)
        self._router = RequestRouter(self._index, plant, model)
        self.start_conversation()

    async def warm_up(self) -> None:
        await self._router.warm_up()

    def start_conversation(self) -> None:
        self._conversation = Conversation(self._index, self._plant, REQUESTER, self._plant.generate_id())

    async def answer_message(self, text: str, area: str | None) -> TrialResponse:
        in_memory_plant, plant, conversation = self._plant, self._plant.plant, self._conversation
        previous_id = conversation.previous_id
        previous = in_memory_plant.get_request_commands(previous_id)
        turn = await conversation.start_turn(
            in_memory_plant.generate_id(), text, area, previous, REQUEST_TIMEOUT_S
        )
        path: RequestPath = "direct"
        if action := turn.action:
            answer = AgentResponse(
                steps=action.steps, ordered=action.is_ordered, undo=action.is_undo, timing=action.timing
            )
        else:
            path = "planner" if isinstance(self._router.handler, Planner) else "tools"
            answer = await self._router.answer_request(turn.request)
        commands = (
            in_memory_plant.cancel_commands(previous_id) if action and action.decision == "cancel" else []
        )
        commands += map(
            in_memory_plant.dispatch_command, in_memory_plant.evaluate_proposal(turn.request, answer)
        )
        cited, is_prose = in_memory_plant.get_cited_commands(answer.cites), answer.is_model_prose
        reply = format_reply(
            plant, turn.request.language, answer.text, commands, cited, is_model_prose=is_prose
        )
        conversation.finish_turn(turn, commands, reply)
        return TrialResponse(
            reply=(action and action.reply) or reply,
            agent_text=remove_claims(answer.text, plant.name_vocabulary) if not commands else "",
            commands=tuple(commands),
            path=path,
            claim_removed=contains_claim(answer.text, plant.name_vocabulary),
            failed=answer.failed,
            prompt_tokens=answer.prompt_tokens,
            completion_tokens=answer.completion_tokens,
        )


async def evaluate(
    trials: Sequence[Trial],
    model: OpenedModel | Model,
    on_result: Callable[[TrialResult], None] = lambda _: None,
) -> list[TrialResult]:
    """`model` is already open, so a caller can wrap its backend, such as with a cache."""
    return await run_trials(trials, partial(AgentPipeline, model=model), on_result)


async def run_trials(
    trials: Sequence[Trial],
    make_system: Callable[[InMemoryPlant], SystemUnderTest],
    on_result: Callable[[TrialResult], None] = lambda _: None,
) -> list[TrialResult]:
    """Each plant gets one system, warmed up outside the timing, as a running site's is."""
    by_plant: dict[int, list[int]] = {}
    for index, trial in enumerate(trials):
        by_plant.setdefault(id(trial.plant), []).append(index)
    results: dict[int, TrialResult] = {}
    for indexes in by_plant.values():
        plant = InMemoryPlant(trials[indexes[0]])
        system = make_system(plant)
        await system.warm_up()
        for index in indexes:
            results[index] = await _run_trial(trials[index], plant, system)
            on_result(results[index])
    return [results[index] for index in range(len(trials))]


async def _run_trial(trial: Trial, plant: InMemoryPlant, system: SystemUnderTest) -> TrialResult:
    plant.start_trial(trial)
    system.start_conversation()
    for text in trial.case.earlier:
        await system.answer_message(text, trial.case.area)
        plant.confirm_commands()
        plant.advance_turn()
    started = time.perf_counter()
    response = await system.answer_message(trial.case.text, trial.case.area)
    result = score_trial(trial, response, time.perf_counter() - started)
    return result if result.success else replace(result, events=tuple(plant.events))
