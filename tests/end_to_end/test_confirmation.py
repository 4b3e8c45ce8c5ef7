"""Direct orders and read-backs through the HTTP API, on a real broker, with a scripted model."""

import asyncio

import pytest

from handrail.client import Client
from handrail.console.auth import operators
from handrail.console.services.requests import RequestService
from handrail.intents.entities import EntityIndex
from tests.support.system import (
    MODEL_PROGRESS,
    PLANNED_ORDER,
    ROLES_WITHOUT_AGENT,
    SystemHarness,
    build_fan_call,
    wait_until,
)


def get_outcomes(answer):
    return [command["outcome"] for command in answer["commands"]]


async def test_direct_order_is_applied_with_no_agent_running(tmp_path, mosquitto):
    async with SystemHarness(tmp_path / "site", mosquitto, roles=ROLES_WITHOUT_AGENT) as system:
        (command,) = (await system.send_message("Set ahu-3's fan to 55"))["commands"]
        assert (command["decision"], command["outcome"]) == ("auto", "applied")
        assert system.received == [("ahu-3", 55)]


async def test_name_index_is_built_before_the_first_message(tmp_path, mosquitto, monkeypatch):
    indexes: list[EntityIndex] = []
    build_index = RequestService.build_index

    async def record_index(service):
        await build_index(service)
        indexes.append(service._index)

    monkeypatch.setattr(RequestService, "build_index", record_index)
    async with SystemHarness(tmp_path / "site", mosquitto, roles=["console"], simulate=False):
        (index,) = await wait_until(lambda: indexes)
        assert "names" in vars(index)


async def test_read_back_is_applied_once_after_yes(system):
    answer = await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55))
    assert answer["commands"][0]["awaits_confirmation"]
    assert "ahu-3 (Assembly hall) fan speed 50 % → 55 %" in answer["reply"]
    assert answer["reply"].endswith("Confirm? (yes / no)")
    assert get_outcomes(await system.send_message("yes", conversation="other")) == system.received == []

    assert get_outcomes(await system.send_message("yes")) == ["applied"]
    assert "Nothing in this conversation awaits" in (await system.send_message("yes"))["reply"]
    assert system.received == [("ahu-3", 55)]


async def test_revert_of_a_temporary_change_is_listed_only_after_confirmation(system):
    change = {"device_id": "ahu-3", "action": "set_fan_speed", "value": 55}
    await system.send_message(
        PLANNED_ORDER, ("propose_changes", {"changes": [change], "reason": "x", "duration": "1h"})
    )
    assert await system.get("schedules") == []
    await system.send_message("yes")
    assert [entry["command"]["value"] for entry in await system.get("schedules")] == [50]


async def test_replying_no_cancels_the_read_back(system):
    await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55))
    assert get_outcomes(await system.send_message("no")) == ["cancelled"]
    assert get_outcomes(await system.send_message("yes")) == system.received == []


@pytest.mark.parametrize("message", ["What is the state of ahu-1?", "Tell me something about the weather"])
async def test_read_back_expires_at_the_next_message(system, message):
    (command,) = (await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55)))["commands"]
    await system.send_message(message)
    assert (await system.wait_for_outcome(command, "expired"))["rules"] == ["not_confirmed"]
    assert (await system.http.post(f"commands/{command['id']}/approve")).status_code == 409
    assert get_outcomes(await system.send_message("yes")) == system.received == []


async def test_approver_sees_an_operators_request_only_after_confirmation(system):
    operators.add_operator(system.site, "olga", "operator")
    operator = system.create_client("olga")
    system.model.turns.append(build_fan_call("ahu-3", 85))
    answer = await asyncio.to_thread(operator.ask, PLANNED_ORDER)
    (command,) = answer["commands"]
    assert "It also needs approval" in answer["reply"]
    assert [listed["id"] for listed in await asyncio.to_thread(operator.approvals)] == [command["id"]]
    assert await system.get("approvals") == []
    assert (await system.http.post(f"commands/{command['id']}/approve")).status_code == 409

    (confirmed,) = await asyncio.to_thread(operator.confirm, answer)
    assert (confirmed["outcome"], confirmed["awaits_confirmation"]) == ("pending", False)
    assert [listed["id"] for listed in await system.get("approvals")] == [command["id"]]
    assert system.received == []
    assert (await system.decide_command(command))["outcome"] == "applied"
    assert system.received == [("ahu-3", 85)]


async def test_client_confirms_a_read_back_and_never_approves_a_direct_order(system):
    client = Client(system.site.console_url, system.site.token_file.read_text().strip())
    direct = await system.send_message("Set ahu-3 to 85")
    assert [c["outcome"] for c in await asyncio.to_thread(client.confirm, direct)] == ["pending"]
    planned = await system.send_message(
        PLANNED_ORDER, [build_fan_call("ahu-1", 55), build_fan_call("ahu-2", 80)]
    )
    assert [c["outcome"] for c in await asyncio.to_thread(client.confirm, planned)] == ["applied"] * 2
    assert sorted(system.received) == [("ahu-1", 55), ("ahu-2", 80)]


async def test_undo_reverts_an_applied_request(system):
    await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55))
    await system.send_message("yes")
    assert get_outcomes(await system.send_message("undo")) == ["applied"]
    assert system.received == [("ahu-3", 55), ("ahu-3", 50)]


async def test_undo_cancels_a_pending_request(system):
    await system.send_message("Set ahu-1 to 55")
    assert get_outcomes(await system.send_message("Set ahu-3 to 85")) == ["pending"]
    assert get_outcomes(await system.send_message("undo")) == ["cancelled"]
    assert system.received == [("ahu-1", 55)]


async def test_undo_after_a_rejected_request_reverts_no_earlier_one(system):
    await system.send_message("Set ahu-3 to 55")
    assert get_outcomes(await system.send_message("Set ahu-3 to 100")) == [None]
    assert get_outcomes(await system.send_message("undo")) == []
    assert (system.received, system.model.requests) == ([("ahu-3", 55)], [])


async def test_pronoun_resolves_to_the_previous_target_of_the_same_conversation(system):
    await system.send_message("What is the state of ahu-2?")
    assert get_outcomes(await system.send_message("Set it to 55")) == ["applied"]
    assert system.model.requests == []
    assert (
        get_outcomes(await system.send_message("Set it to 52", "Which device?", conversation="other")) == []
    )
    assert system.received == [("ahu-2", 55)]


async def test_confirm_false_skips_the_read_back_within_the_automatic_limits(tmp_path, mosquitto):
    kinds = {"ahu": {"actions": {"set_fan_speed": {"auto": {"confirm": False}}}}}
    async with SystemHarness(tmp_path / "site", mosquitto, kinds=kinds) as system:
        assert get_outcomes(await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55))) == [
            "applied"
        ]
        assert (await system.send_message(PLANNED_ORDER, build_fan_call("ahu-1", 85)))["commands"][0][
            "awaits_confirmation"
        ]
        assert system.received == [("ahu-3", 55)]


async def test_statement_that_the_model_misreads_as_an_order_sends_nothing(system):
    for text in ("ahu-2 at 55%, pressure steady", "Set ahu-2 to 55 and the belt snaps"):
        (command,) = (await system.send_message(text, build_fan_call("ahu-2", 55)))["commands"]
        assert (command["outcome"], command["awaits_confirmation"]) == ("pending", True)
    assert system.received == []


async def test_planned_request_waits_for_the_model_and_a_direct_order_does_not(tmp_path, mosquitto):
    async with SystemHarness(tmp_path / "site", mosquitto, roles=ROLES_WITHOUT_AGENT) as system:
        async with system.simulate_model_loading():
            assert await system.get("agent", language="es") == {"progress": MODEL_PROGRESS.es}
            planned = asyncio.create_task(system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55)))
            direct = await system.post("ask", text="Set ahu-1 to 55")
            assert get_outcomes(direct) == ["applied"]
            # Longer than the console waits for a role that reports no progress.
            assert not (await asyncio.wait([planned], timeout=2.5))[0]
        assert (await planned)["commands"][0]["awaits_confirmation"]
        assert await system.get("agent") == {"progress": None}
