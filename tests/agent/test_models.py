"""Each provider, against a server on loopback that speaks its protocol."""

import json
import socket
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest

from handrail.agent.models import open_model
from handrail.agent.router import RequestRouter
from handrail.errors import HandrailError
from handrail.plant.settings import ModelSettings
from tests.support.sample_plant import INDEX, FakeEnvironment, make_request

ARGUMENTS = {"device_id": "ahu-3", "speed_pct": 55, "reason": "Asked."}
TERSE_OUTPUTS = (" order", " ahu_3.fan_speed_pct = 55")


@pytest.fixture
def server():
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            served.seen.append((self.path, self.headers, body))
            status, reply = served.replies.pop(0)
            content = json.dumps(reply).encode()
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(content)))
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as served:
        served.seen, served.replies, served.url = [], [], f"http://127.0.0.1:{served.server_port}"
        Thread(target=served.serve_forever, args=(0.01,), daemon=True).start()
        yield served
        served.shutdown()


async def ask_agent(folder, **settings):
    router = RequestRouter(INDEX, FakeEnvironment(), open_model(ModelSettings(**settings), folder))
    return await router.answer_request(make_request("set ahu-3 to 55"))


def build_chat_response(finish="stop", **message):
    choice = {
        "index": 0,
        "finish_reason": finish,
        "message": {"role": "assistant", "content": None, **message},
    }
    return 200, {"id": "1", "object": "chat.completion", "created": 1, "model": "m", "choices": [choice]}


def build_tool_call_response(finish="tool_calls"):
    function = {"name": "set_fan_speed", "arguments": json.dumps(ARGUMENTS)}
    return build_chat_response(finish, tool_calls=[{"id": "a", "type": "function", "function": function}])


def build_ollama_tool_call_response(reason="stop"):
    call = {"function": {"name": "set_fan_speed", "arguments": ARGUMENTS}}
    message = {"role": "assistant", "content": "", "thinking": "A plain order.", "tool_calls": [call]}
    return 200, {"message": message, "done_reason": reason, "prompt_eval_count": 9, "eval_count": 3}


@pytest.mark.parametrize("use", ["openai:m", "openai-chat:m"])
async def test_compatible_server_receives_chat_completions_without_other_provider_key(
    server, tmp_path, monkeypatch, use
):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-for-someone-else")
    server.replies += [build_tool_call_response(), build_chat_response(content="Proposed.")]
    answer = await ask_agent(tmp_path, use=use, url=f"{server.url}/v1", encoding="tools")
    assert [step.arguments for step in answer.steps] == [ARGUMENTS]
    route, headers, body = server.seen[0]
    assert route == "/v1/chat/completions"
    assert "sk-" not in headers["Authorization"]
    assert not any(tool["function"].get("strict") for tool in body["tools"])
    fan = next(tool["function"] for tool in body["tools"] if tool["function"]["name"] == "set_fan_speed")
    assert fan["parameters"]["properties"]["speed_pct"]["maximum"] == 90


async def test_response_with_only_message_field_is_accepted(server, tmp_path):
    server.replies += [
        (200, {"choices": [{"message": reply["choices"][0]["message"]}]})
        for _, reply in (build_tool_call_response(), build_chat_response())
    ]
    answer = await ask_agent(tmp_path, use="openai:m", url=server.url)
    assert [step.arguments for step in answer.steps] == [ARGUMENTS]


@pytest.mark.parametrize(
    ("replies", "cause"),
    [
        (
            [build_tool_call_response(), (401, {"error": {"message": "Bad key sk-secret"}})],
            "error 401; check model.api_key",
        ),
        ([build_tool_call_response("length")], "cannot be read"),
        ([build_tool_call_response("abort")], "cannot be read"),
        (
            [build_tool_call_response(), build_chat_response("content_filter", content="And")],
            "cannot be read",
        ),
        ([(400, {"error": {"message": "9000 tokens exceeds the available context size"}})], "too long"),
        ([(200, {"unexpected": True})], "cannot be read"),
    ],
)
async def test_server_error_sends_no_command_and_reports_cause(server, tmp_path, replies, cause):
    server.replies += replies
    answer = await ask_agent(tmp_path, use="openai:m", url=server.url)
    assert (answer.failed, answer.steps) == (True, ())
    assert cause in answer.text
    assert "sk-secret" not in answer.text


@pytest.mark.parametrize("encoding", ["terse", "tools"])
@pytest.mark.parametrize("use", ["openai:m", "ollama:m"])
async def test_unreachable_server_is_reported(tmp_path, use, encoding):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        answer = await ask_agent(
            tmp_path, use=use, encoding=encoding, url=f"http://127.0.0.1:{closed.getsockname()[1]}"
        )
    assert answer.failed
    assert "cannot be reached" in answer.text


async def test_ollama_receives_raw_prompt_and_sufficient_context_size(server, tmp_path):
    server.replies += [
        (200, {"response": text, "done_reason": "stop", "prompt_eval_count": 9, "eval_count": 3})
        for text in TERSE_OUTPUTS
    ]
    answer = await ask_agent(tmp_path, use="ollama:m", url=f"{server.url}/v1")
    assert ([step.value for step in answer.steps], answer.prompt_tokens) == ([55], 18)
    route, _, body = server.seen[0]
    assert (route, body["raw"]) == ("/api/generate", True)
    assert body["options"]["num_ctx"] > len(body["prompt"].encode())
    assert (body["truncate"], body["shift"], body["think"]) == (False, False, False)


async def test_ollama_receives_tools_on_native_api_with_truncation_disabled(server, tmp_path):
    server.replies += [
        build_ollama_tool_call_response(),
        (200, {"message": {"content": "Proposed."}, "done_reason": "stop"}),
    ]
    answer = await ask_agent(tmp_path, use="ollama:m", url=server.url, encoding="tools")
    assert ([step.arguments for step in answer.steps], answer.prompt_tokens) == ([ARGUMENTS], 9)
    route, _, body = server.seen[1]
    assert (route, body["model"], body["options"]["num_ctx"]) == ("/api/chat", "m", 16_384)
    assert (body["truncate"], body["shift"]) == (False, False)
    asked, result = body["messages"][-2:]
    assert (asked["tool_calls"][0]["function"]["arguments"], asked["thinking"]) == (
        ARGUMENTS,
        "A plain order.",
    )
    assert (result["role"], result["tool_name"]) == ("tool", "set_fan_speed")
    fan = next(tool["function"] for tool in body["tools"] if tool["function"]["name"] == "set_fan_speed")
    assert " to 90" in fan["parameters"]["properties"]["speed_pct"]["description"]


@pytest.mark.parametrize(
    ("encoding", "reply", "cause"),
    [
        ("terse", (400, {"error": "the input length exceeds the context length"}), "too long"),
        ("tools", (400, {"error": "the input length exceeds the context length"}), "too long"),
        ("tools", (400, {"error": "m does not support tools"}), "model.encoding"),
        ("tools", (404, {"error": "model 'm' not found"}), "error 404; check model.use"),
        ("tools", (200, {"unexpected": True}), "cannot be read"),
        ("tools", build_ollama_tool_call_response("length"), "cannot be read"),
        ("terse", (200, {"response": " set 5", "done": False}), "cannot be read"),
    ],
)
async def test_ollama_error_sends_no_command_and_reports_cause(server, tmp_path, encoding, reply, cause):
    server.replies.append(reply)
    answer = await ask_agent(tmp_path, use="ollama:m", url=server.url, encoding=encoding)
    assert (answer.failed, answer.steps, len(server.seen)) == (True, (), 1)
    assert cause in answer.text


async def test_truncated_completion_is_rejected(server, tmp_path):
    reasons = zip(TERSE_OUTPUTS, ("stop", "abort"), strict=True)
    server.replies += [
        (200, {"choices": [{"text": text, "finish_reason": reason}]}) for text, reason in reasons
    ]
    answer = await ask_agent(tmp_path, use="openai:m", url=server.url, encoding="terse")
    assert (answer.failed, answer.steps) == (True, ())


async def test_compatible_server_accepts_raw_prompt(server, tmp_path):
    server.replies += [
        (200, {"choices": [{"text": text, "finish_reason": "stop"}]}) for text in TERSE_OUTPUTS
    ]
    answer = await ask_agent(tmp_path, use="openai:m", url=f"{server.url}/v1", encoding="terse")
    assert ([step.value for step in answer.steps], server.seen[0][0]) == ([55], "/v1/completions")


def test_unknown_provider_is_named_in_error(tmp_path):
    with pytest.raises(HandrailError, match=r"model\.use: cannot open nonesuch:m"):
        open_model(ModelSettings(use="nonesuch:m"), tmp_path)
