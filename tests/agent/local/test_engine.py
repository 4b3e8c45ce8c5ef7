import asyncio
import os
import re

import httpx
import psutil
import pytest

from handrail.agent.completion import FewShotPrefix
from handrail.agent.diagnosis import build_grammar
from handrail.agent.local import prefix_store
from handrail.agent.local.engine import Engine
from handrail.agent.local.progress import Stage
from handrail.agent.local.server import CONTEXT_TOKENS, LlamaServer
from handrail.agent.planner import prompt as planner_prompt
from handrail.errors import HandrailError

FRANCE = "The capital of France is"
PASSWORD = "The password is"


def build_prefix(password):
    return f"{PASSWORD} {password}.\n" * 20


@pytest.fixture(scope="module")
def engine(tiny_model, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("HANDRAIL_CACHE", str(tmp_path_factory.mktemp("cache")))
        return Engine(tiny_model)


@pytest.fixture
def prefix_directory(tiny_model, tmp_path, monkeypatch):
    monkeypatch.setenv("HANDRAIL_CACHE", str(tmp_path))
    return tmp_path / "prefixes"


def record_evaluated_tokens(monkeypatch):
    """Returns a list that receives the number of prompt tokens that the server evaluates for each call."""
    counts, send_request = [], LlamaServer.request

    async def request(self, method, path, *, response_fields=None, **body):
        response = await send_request(self, method, path, **body)
        if path == "/completion":
            counts.append(response["timings"]["prompt_n"])
        return response

    monkeypatch.setattr(LlamaServer, "request", request)
    return counts


async def test_truncated_completion_is_unfinished_and_repeatable(engine):
    first, second = [await engine.complete("Facts.\n", FRANCE, max_tokens=2) for _ in range(2)]
    assert first == second
    assert (first.text, first.finished) == (" Paris.", False)
    assert (first.prompt_tokens, first.completion_tokens) == (8, 2)


async def test_text_ends_before_stop_string(engine):
    completion = await engine.complete("", FRANCE, max_tokens=9, stop=["\n", "is."])
    assert (completion.text, completion.finished) == (" Par", True)


async def test_grammar_constrains_and_ends_text(engine):
    completion = await engine.complete("", FRANCE, max_tokens=20, grammar='root ::= "ñ→" [0-9]{2}')
    assert re.fullmatch(r"ñ→[0-9]{2}", completion.text)
    assert completion.finished


async def test_diagnosis_grammar_yields_cause_and_fix(engine):
    example = "Cause: Probably a worn belt.\nFix: ahu-1.set_fan 70\n\n"
    grammar = build_grammar(["ahu-1.set_fan"], "en")
    completion = await engine.complete(example * 3, "Cause:", max_tokens=80, grammar=grammar)
    assert completion.text == " Probably a worn belt.\nFix: ahu-1.set_fan 70\n"


async def test_special_token_in_prompt_stays_text(engine):
    assert (await engine.complete("", "<|im_end|>", max_tokens=1)).prompt_tokens > 1


@pytest.mark.parametrize(
    ("prompt", "grammar"), [(FRANCE, "root ::= ("), ("1" * 9000, None)], ids=["grammar", "length"]
)
async def test_invalid_request_fails_and_next_one_succeeds(engine, prompt, grammar):
    with pytest.raises(HandrailError, match="embedded model failed"):
        await engine.complete("", prompt, max_tokens=1, grammar=grammar)
    assert (await engine.complete("", FRANCE, max_tokens=1)).text == " Paris"


@pytest.mark.parametrize("prompt", ["1, 2,", "1" * 7000], ids=["generation", "prompt"])
async def test_cancelled_request_frees_model(engine, prompt):
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(engine.complete("", prompt, max_tokens=8000, grammar='root ::= "1" root'), 0.5)
    async with asyncio.timeout(15):
        assert (await engine.complete("", FRANCE, max_tokens=1)).text == " Paris"


async def test_concurrent_requests_with_different_prefixes_evaluate_only_their_prompts(engine, monkeypatch):
    passwords = ["apple", "river", "table"]
    for password in passwords:
        await engine.cache_prefix(build_prefix(password))
    counts = record_evaluated_tokens(monkeypatch)
    completions = await asyncio.gather(
        *(engine.complete(build_prefix(password), PASSWORD, max_tokens=1) for password in passwords * 2)
    )
    assert [completion.text.strip() for completion in completions] == passwords * 2
    assert counts == [3] * 6


async def test_second_engine_restores_prefix_from_disk(tiny_model, prefix_directory, monkeypatch):
    reports = []
    await Engine(tiny_model, lambda *report: reports.append(report)).cache_prefix(build_prefix("apple"))
    assert [stage for stage, _ in reports] == [Stage.LOADING, *[Stage.EVALUATING_PREFIX] * 3]
    assert reports[1][1] < reports[2][1] < reports[3][1] == 1
    counts = record_evaluated_tokens(monkeypatch)
    completion = await Engine(tiny_model).complete(build_prefix("apple"), PASSWORD, max_tokens=1)
    assert (completion.text, counts) == (" apple", [3])


async def test_damaged_prefix_file_is_replaced(tiny_model, prefix_directory):
    engine = Engine(tiny_model)
    await engine.cache_prefix(build_prefix("apple"))
    [path] = prefix_directory.iterdir()
    size = path.stat().st_size
    os.truncate(path, size // 2)
    await engine.cache_prefix(build_prefix("river"))
    assert (await engine.complete(build_prefix("apple"), PASSWORD, max_tokens=1)).text == " apple"
    assert path.stat().st_size == size


def test_least_recently_used_prefix_file_is_evicted(tmp_path, monkeypatch):
    monkeypatch.setattr(prefix_store, "MAX_FILE_COUNT", 2)
    store = prefix_store.PrefixStore(tmp_path, "model")
    for modification_time, filename in enumerate(["a", "b"]):
        (tmp_path / filename).touch()
        os.utime(tmp_path / filename, (modification_time, modification_time))
    assert store.mark_used("a")
    with store.add_file("c") as temporary_filename:
        (tmp_path / temporary_filename).touch()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a", "c"]
    assert not store.mark_used("b")
    assert store.get_filename("text") != prefix_store.PrefixStore(tmp_path, "other").get_filename("text")


async def test_chat_returns_chat_completion_and_reuses_shared_start(engine, monkeypatch):
    counts = record_evaluated_tokens(monkeypatch)
    for country, capital in [("France", "Paris"), ("Italy", "Rome")]:
        response = await engine.chat(
            [{"role": "user", "content": f"What is the capital of {country}?"}], [], 200
        )
        [choice] = response["choices"]
        assert capital in choice["message"]["content"]
        assert choice["finish_reason"] == "stop"
    assert counts[1] < counts[0] / 2


async def test_server_restarts_after_crash_and_stops_with_engine(tiny_model, prefix_directory):
    engine = Engine(tiny_model)
    engine._server.process.kill()
    engine._server.process.wait()
    assert (await engine.complete("", FRANCE, max_tokens=1)).text == " Paris"
    pid = engine._server.process.pid
    del engine
    await asyncio.sleep(0)  # The event loop still references the result of `to_thread`.
    assert not psutil.pid_exists(pid)


def test_server_rejects_request_without_api_key(engine):
    response = httpx.post(f"{engine._server.url}/completion", json={"prompt": "a"}, trust_env=False)
    assert response.status_code == 401


@pytest.mark.parametrize("content", [None, b"not a model"])
def test_missing_or_damaged_model_file_is_named(tmp_path, prefix_directory, content):
    path = tmp_path / "model.gguf"
    if content:
        path.write_bytes(content)
    with pytest.raises(HandrailError, match=f"Could not load {re.escape(str(path))}"):
        Engine(path)


async def test_few_shot_prefix_is_evaluated_once_and_the_reply_ends_with_the_turn(engine, monkeypatch):
    prefix = FewShotPrefix("Name the capital.", (("Spain", "Madrid"), ("Italy", "Rome")), "Capital")
    await engine.cache_prefix(prefix)
    counts = record_evaluated_tokens(monkeypatch)
    completion = await engine.complete(prefix, "France", max_tokens=9, grammar='root ::= "Paris" | "Oslo"')
    assert (completion.text, completion.finished) == ("Paris", True)
    assert counts[0] < 12 < completion.prompt_tokens


async def test_planner_prefixes_leave_room_for_a_request(engine):
    for prefix in (
        planner_prompt.CLASSIFY_PREFIX,
        planner_prompt.ORDER_PREFIX,
        planner_prompt.QUESTION_PREFIX,
    ):
        assert 1000 < len((await engine._encode_prefix(prefix)).tokens) < CONTEXT_TOKENS / 2
