"""The tool loop, with a scripted model."""

import asyncio
import json

import pytest
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart, ToolReturnPart, UserPromptPart
from pydantic_ai.models.function import FunctionModel

from handrail.agent.tool_loop import MAX_CALLS, ToolLoop
from handrail.domain.requests import ProposedToolCall
from handrail.intents.entities import EntityIndex
from handrail.plant.plant import Plant
from handrail.plant.settings import ModelSettings
from handrail.plant.timing import ChangeTiming
from tests.support.sample_plant import INDEX, NOW, PLANT, FakeEnvironment, make_request

SET_FAN = ("set_fan_speed", {"device_id": "ahu-3", "speed_pct": 55, "reason": "Asked."})
GET_STATE = ("get_device_state", {"device_id": "ahu-3"})
GET_NOTE = ("get_device_text", {"device_id": "ahu-3", "metric": "note"})
STOP_PUMP_STEP = ProposedToolCall("set_running", {"device_id": "pump-1", "value": False, "reason": "Asked."})


class ScriptedModel(FunctionModel):
    """Each reply is a text, a list of (tool, arguments) calls, a ModelResponse, or an exception."""

    def __init__(self, *replies):
        super().__init__(self._get_next_reply)
        self.replies = list(replies)

    async def _get_next_reply(self, messages, info):
        self.messages, self.info = messages, info
        match self.replies.pop(0):
            case Exception() as error:
                raise error
            case str(text):
                return ModelResponse([TextPart(text)])
            case list(calls):
                return ModelResponse([ToolCallPart(*call) for call in calls])
            case response:
                return response

    def get_contents(self, part_type=ToolReturnPart):
        parts = (part for message in self.messages for part in message.parts)
        return [part.content for part in parts if isinstance(part, part_type)]


def make_stop_pump_call(**options):
    changes = [{"device_id": "pump-1", "action": "set_running", "value": False}]
    return "propose_changes", {"changes": changes, "reason": "Asked.", **options}


def make_loop(model, environment=None, index=INDEX, **settings):
    return ToolLoop(index, environment or FakeEnvironment(), model, ModelSettings(**settings))


async def run_request(model, environment=None, **settings):
    return await make_loop(model, environment, **settings).answer_request(make_request("the hall is stuffy"))


async def test_model_reads_then_proposes_and_every_event_is_recorded():
    model, environment = ScriptedModel([GET_STATE], [SET_FAN], "Proposed."), FakeEnvironment()
    response = await run_request(model, environment)
    assert (response.steps, response.text, response.is_model_prose) == (
        (ProposedToolCall(*SET_FAN),),
        "Proposed.",
        True,
    )
    assert ("ahu-3", "fan_speed_pct") in response.used_points
    assert response.prompt_tokens > 0
    assert model.get_contents()[0]["readings"]["fan_speed_pct"]["value"] == 50
    expected_events = ["prompt", *["model_reply", "tool_call"] * 2, "model_reply"]
    assert [kind for kind, _ in environment.events] == expected_events


async def test_steps_are_proposed_exactly_as_given_and_in_order():
    calls = [
        ("set_fan_speed", {"device_id": "ahu-9", "speed_pct": "150", "force": True}),
        ("publish", {"topic": "w/ahu-3/cmd"}),
        SET_FAN,
    ]
    assert (await run_request(ScriptedModel(calls, "Tried."))).steps == tuple(
        ProposedToolCall(*call) for call in calls
    )


async def test_propose_changes_sets_order_and_timing():
    call = make_stop_pump_call(in_order=True, at="30m", duration="2h")
    response = await run_request(ScriptedModel([call], ""))
    assert (response.steps, response.ordered) == ((STOP_PUMP_STEP,), True)
    assert (response.timing, response.text, response.failed) == (ChangeTiming(NOW + 1800, 7200), "", False)


async def test_calls_with_different_timings_propose_nothing():
    model = ScriptedModel([SET_FAN, make_stop_pump_call(at="18:00"), SET_FAN], "Send them separately.")
    assert (await run_request(model)).steps == ()
    assert ["error" in result for result in model.get_contents()] == [False, True, True]


async def test_dry_run_is_previewed_with_the_taint_and_not_proposed():
    environment = FakeEnvironment()
    model = ScriptedModel([GET_NOTE, make_stop_pump_call(dry_run=True)], "It is allowed.")
    assert (await run_request(model, environment)).steps == ()
    assert [(preview.steps, preview.tainted) for preview in environment.previews] == [
        ((STOP_PUMP_STEP,), True)
    ]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (("set_fan_speed", '{"device_id": '), "JSON object"),
        (("set_fan_speed", "[1, 2]"), "JSON object"),
        (("set_fan_speed", "null"), "JSON object"),
        (("get_device_state", {"device_id": "ahu-9"}), "no device 'ahu-9'"),
        (make_stop_pump_call(at="tonight"), "at: 'tonight'"),
    ],
)
async def test_invalid_call_is_reported_to_the_model_which_may_retry(call, cause):
    model = ScriptedModel([call], [SET_FAN], "Proposed.")
    assert (await run_request(model)).steps == (ProposedToolCall(*SET_FAN),)
    assert cause in model.get_contents()[0]["error"]


async def test_empty_reply_without_a_proposal_is_retried():
    assert (await run_request(ScriptedModel("", "It is at 50 %."))).text == "It is at 50 %."


async def test_device_text_taints_the_rest_of_its_conversation_only():
    model = ScriptedModel([GET_STATE], "50.", [GET_NOTE], "A note.", "Hello.", "Hello.")
    loop = make_loop(model)
    assert not (await loop.answer_request(make_request("how is ahu-3?"))).tainted
    assert (await loop.answer_request(make_request("what does its note say?"))).tainted
    assert (await loop.answer_request(make_request("thanks"))).tainted
    assert not (await loop.answer_request(make_request("hello", conversation="another"))).tainted
    assert not model.get_contents()


async def test_history_includes_messages_that_were_answered_without_the_loop():
    model = ScriptedModel([GET_STATE], "50.", "More?")
    loop, texts = make_loop(model), ["set ahu-1 to 40", "how is ahu-3?", "set ahu-2 to 60", "a bit more"]
    await loop.answer_request(make_request(texts[1], texts[0]))
    await loop.answer_request(make_request(texts[3], *texts[:3]))
    assert model.get_contents(UserPromptPart) == texts
    assert len(model.get_contents()) == 1


async def test_failure_after_a_proposal_discards_it_and_hides_the_exception_text():
    environment = FakeEnvironment()
    loop = make_loop(ScriptedModel([SET_FAN], RuntimeError("key sk-secret")), environment)
    response = await loop.answer_request(make_request("hace calor", language="es"))
    assert (response.failed, response.steps, response.is_model_prose) == (True, (), False)
    assert "modelo" in response.text
    assert "sk-secret" not in response.text + repr(environment.events)


async def test_loop_stops_at_the_step_limit():
    model = ScriptedModel(*[[SET_FAN]] * 4)
    response = await run_request(model, max_steps=3)
    assert (response.failed, response.steps, len(model.replies)) == (True, (), 1)
    assert "3 steps" in response.text


async def test_loop_stops_at_the_call_limit():
    response = await run_request(ScriptedModel([GET_STATE] * (MAX_CALLS + 1), "Done."))
    assert response.failed
    assert f"more than {MAX_CALLS} calls" in response.text


async def test_loop_stops_at_the_timeout():
    async def wait_forever(messages, info):
        await asyncio.Event().wait()

    response = await run_request(FunctionModel(wait_forever), timeout=0.05)
    assert response.failed
    assert "model.timeout" in response.text


@pytest.mark.parametrize("finish_reason", ["length", "content_filter", "error"])
async def test_truncated_reply_proposes_nothing_and_shows_no_partial_number(finish_reason):
    truncated_call = ModelResponse([ToolCallPart(*SET_FAN)], finish_reason=finish_reason)
    truncated_text = ModelResponse([TextPart("It is at 5")], finish_reason=finish_reason)
    for replies in ([truncated_call, "Done."], [[SET_FAN], truncated_text]):
        response = await run_request(ScriptedModel(*replies))
        assert (response.failed, response.steps) == (True, ())
    assert (await run_request(ScriptedModel(truncated_text))).text == "It is at […]"


async def test_prompt_describes_the_named_device_and_does_not_grow_with_the_plant():
    async def build_prompt(device_count):
        devices = {f"ahu-{number}": {"kind": "ahu", "topic": f"t/{number}"} for number in range(device_count)}
        model, index = ScriptedModel("Which?"), EntityIndex(Plant(kinds=PLANT.kinds, devices=devices))
        await make_loop(model, index=index).answer_request(make_request("is AHU 91 ok?", "and all the ahus?"))
        tools = model.info.function_tools
        assert all(tool.strict is False for tool in tools)
        return model.info.instructions + json.dumps([tool.parameters_json_schema for tool in tools])

    small_prompt, large_prompt = await build_prompt(100), await build_prompt(10_000)
    assert '"ahu-91"' in large_prompt
    assert len(large_prompt) < len(small_prompt) + 100
