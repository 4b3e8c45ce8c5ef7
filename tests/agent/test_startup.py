"""The agent role's start-up on a real broker, with `open_model` under the test's control."""

import asyncio
from queue import SimpleQueue

import pytest

from handrail.agent import model_loader, process
from handrail.agent.local.progress import Stage
from handrail.errors import HandrailError
from handrail.messaging.heartbeats import HeartbeatMonitor
from tests.support.mosquitto import MosquittoBroker
from tests.support.system import ScriptedModel, SystemHarness, wait_until

QUESTION = "Is anything worth a look today?"


@pytest.fixture
def load_results(monkeypatch):
    """Each call of `open_model` reports 40 % of a download, then waits for a model or an exception."""
    results = SimpleQueue()

    def open_model(settings, site_directory, on_progress):
        on_progress(Stage.DOWNLOADING, 0.4)
        if isinstance(result := results.get(timeout=60), Exception):
            raise result
        return result

    monkeypatch.setattr(model_loader, "open_model", open_model)
    return results


@pytest.fixture
def get_agent_status(monkeypatch):
    """Returns the agent's current heartbeat."""
    presences = []
    monkeypatch.setattr(
        process, "HeartbeatMonitor", lambda link: presences.append(HeartbeatMonitor(link)) or presences[-1]
    )
    return lambda: presences[-1].own_heartbeat


@pytest.fixture
async def system(tmp_path, load_results, get_agent_status):
    with MosquittoBroker(tmp_path / "mosquitto") as mosquitto:
        system = SystemHarness(tmp_path / "site", mosquitto)
        system.model = None
        async with system:
            yield system


async def test_direct_order_runs_and_planned_request_waits_during_download(
    system, load_results, get_agent_status
):
    await wait_until(lambda: get_agent_status().progress.en == "Downloading the model: 40 %")
    assert get_agent_status().state == "starting"
    planned_request = asyncio.create_task(system.post("ask", text=QUESTION, conversation="planned"))
    await system.post("ask", text="Set ahu-3's fan to 55")
    assert system.received == [("ahu-3", 55)]
    assert not planned_request.done()

    load_results.put(model := ScriptedModel())
    model.turns.append("All quiet.")
    assert "All quiet." in (await planned_request)["reply"]
    assert (get_agent_status().state, get_agent_status().progress) == ("ready", None)


async def test_load_failure_is_reported_and_retried(monkeypatch, system, load_results, get_agent_status):
    monkeypatch.setattr(process, "MIN_RETRY_DELAY_S", 5)
    await system.stop_role("agent")
    await system.start_role(
        "agent"
    )  # Joins the attempt in progress: a second one would take the next result.
    load_results.put(HandrailError("No network."))
    await wait_until(lambda: "No network." in get_agent_status().fault)
    assert get_agent_status().state == "ready"
    assert "No network." in (await system.post("ask", text=QUESTION))["reply"]

    load_results.put(model := ScriptedModel())
    model.turns.append("All quiet.")
    await wait_until(lambda: not get_agent_status().fault)
    assert "All quiet." in (await system.post("ask", text=QUESTION))["reply"]
