import pytest

from handrail.agent.planner.planner import Planner
from handrail.plant.settings import ModelSettings
from tests.support.sample_plant import INDEX, FakeEnvironment, make_reading, make_request
from tests.support.scripted_completer import ScriptedCompleter


@pytest.fixture
def run_planner():
    """`outputs` are the model's, in order; the last one repeats. `readings` has keys such as `ahu-1.note`."""

    async def run(text, *outputs, readings=(), earlier=(), environment=None, index=INDEX, **fields):
        overrides = {
            tuple(key.split(".")): value if hasattr(value, "quality") else make_reading(value)
            for key, value in dict(readings).items()
        }
        run.model = ScriptedCompleter(outputs)
        planner = Planner(index, environment or FakeEnvironment(overrides), run.model, ModelSettings())
        return await planner.answer_request(make_request(text, *earlier, **fields))

    return run
