"""Routes a request to its handler: alarm diagnosis, the planner for a small model, or the tool loop."""

import asyncio
import logging

from pydantic_ai.models import Model

from handrail.agent.diagnosis import AlarmDiagnosisHandler
from handrail.agent.model_errors import describe_model_error
from handrail.agent.models import OpenedModel
from handrail.agent.planner.planner import Planner
from handrail.agent.response import AgentEnvironment, AgentResponse
from handrail.agent.tool_loop import ToolLoop
from handrail.domain.requests import Request
from handrail.intents.entities import EntityIndex

log = logging.getLogger(__name__)


class RequestRouter:
    def __init__(self, index: EntityIndex, environment: AgentEnvironment, model: OpenedModel | Model) -> None:
        opened = model if isinstance(model, OpenedModel) else OpenedModel(model, index.plant.model)
        self._index, self._settings = index, opened.settings
        self._diagnostician = AlarmDiagnosisHandler(index.plant, environment, opened)
        self.handler = (
            ToolLoop(index, environment, opened.backend, opened.settings)
            if isinstance(opened.backend, Model)
            else Planner(index, environment, opened.backend, opened.settings)
        )

    async def warm_up(self) -> None:
        """Builds the name index and caches the prompt prefixes. A model that is down now may be up later."""
        await asyncio.to_thread(lambda: self._index.names)
        if isinstance(self.handler, Planner):
            try:
                await self.handler.warm_up()
            except Exception as error:
                log.warning("%s", describe_model_error(error, self._settings).en)

    async def answer_request(self, request: Request) -> AgentResponse:
        if request.about:
            return await self._diagnostician.diagnose_alarm(request, request.about)
        return await self.handler.answer_request(request)
