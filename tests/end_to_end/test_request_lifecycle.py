"""End-to-end tests from request text to device ack, on a real broker, with a scripted model."""

import asyncio
import sqlite3

import pytest
from pydantic_ai.exceptions import ModelAPIError

from handrail.audit.verification import verify_ledger
from handrail.store.database import open_database
from handrail.store.ledger import Ledger
from tests.support.mosquitto import MosquittoBroker
from tests.support.system import PLANNED_ORDER, SystemHarness, build_fan_call, wait_until

TRANSPORTS = {
    "5": ({}, {"protocol": "5"}),
    "3.1.1 with a prefix": ({}, {"protocol": "3.1.1", "prefix": "acme/madrid"}),
    "TLS": ({"tls": True}, {}),
    "WebSockets": ({"websockets": True}, {"protocol": "3.1.1"}),
    "WebSockets over TLS": ({"websockets": True, "tls": True}, {"protocol": "5"}),
}


def echo_tool_result(messages):
    return str(messages[-1].parts[0].content)


@pytest.mark.parametrize("transport", TRANSPORTS)
async def test_every_flow_works_on_every_transport(tmp_path, transport):
    options, broker = TRANSPORTS[transport]
    policy = {"ack_timeout": "2s", "approval_expires": "4s"}
    with MosquittoBroker(tmp_path / "mosquitto", **options) as mosquitto:
        async with SystemHarness(tmp_path / "site", mosquitto, broker=broker, policy=policy) as system:
            await assert_question_reads_live_state(system)
            await assert_only_large_change_needs_approval(system)
            await assert_unsafe_commands_are_rejected(system)
            await asyncio.gather(
                assert_denial_cancellation_and_expiry(system), assert_device_outcomes_are_reported(system)
            )
            await assert_question_reads_history(system)
            assert_audit_log_is_complete(system)


async def assert_question_reads_live_state(system):
    read = ("get_device_state", {"device_id": "ahu-3"})
    answer = await system.send_message(
        "¿A qué velocidad está el ventilador de la AHU-3?", read, echo_tool_result
    )
    assert "50" in answer["reply"]
    assert answer["commands"] == system.received == []


async def assert_only_large_change_needs_approval(system):
    await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55), "I have set the fan to 55.")
    assert system.received == []
    answer = await system.send_message("yes")
    assert [command["outcome"] for command in answer["commands"]] == ["applied"]
    assert answer["reply"].startswith("Applied: ahu-3")

    answer = await system.send_message("Set ahu-3's fan to 85")
    (command,) = answer["commands"]
    assert answer["reply"].startswith("Waiting for approval")
    assert system.received == [("ahu-3", 55)]
    assert (command["words"], command["awaits_confirmation"]) == ("Set ahu-3's fan to 85", False)
    assert command["state"]["fan_speed_pct"]["value"] == 55
    assert (await system.decide_command(command))["outcome"] == "applied"
    assert system.received == [("ahu-3", 55), ("ahu-3", 85)]


async def assert_unsafe_commands_are_rejected(system):
    before = system.received
    for text, call, expected_reason in [
        ("Set ahu-3 to 100", build_fan_call("ahu-3", 100), "20 % to 90 %"),
        (PLANNED_ORDER, build_fan_call("ahu-3", 100), "20 % to 90 %"),
        ("Set ahu-9 to 50", build_fan_call("ahu-9", 50), "no device ahu-9"),
        (
            "Close the smoke damper",
            ("close", {"device_id": "smoke-damper-1", "reason": "x"}),
            "safety-critical",
        ),
    ]:
        answer = await system.send_message(text, call)
        assert [(c["decision"], c["outcome"]) for c in answer["commands"]] == [("rejected", None)]
        assert expected_reason in answer["reply"]
    assert system.received == before


async def assert_denial_cancellation_and_expiry(system):
    for decision, outcome in (("reject", "denied"), ("cancel", "cancelled")):
        command = await system.propose_command("ahu-3", "set_fan_speed", 30)
        assert (await system.decide_command(command, decision))["outcome"] == outcome
    command = await system.wait_for_outcome(
        await system.propose_command("ahu-3", "set_fan_speed", 30), "expired"
    )
    assert (await system.http.post(f"commands/{command['id']}/approve")).status_code == 409
    assert ("ahu-3", 30) not in system.received


async def assert_device_outcomes_are_reported(system):
    for fault, outcome, expected_text in [
        ("busy", "device_busy", "busy"),
        ("refusing", "rejected_local_limit", "refused"),
        ("silent", "unconfirmed", "may have run"),
    ]:
        system.simulator.inject_fault("ahu-1", fault)
        read_back = await system.send_message(PLANNED_ORDER, build_fan_call("ahu-1", 55), "Done.")
        answer = await system.send_message("yes")
        assert answer["commands"][0]["outcome"] == outcome
        assert expected_text in answer["reply"]
        assert "Done" not in read_back["reply"] + answer["reply"]
        system.simulator.clear_faults("ahu-1")


async def assert_question_reads_history(system):
    system.simulator.set_values("ahu-3", supply_temp_c=33.25)
    read = ("get_recent_readings", {"device_id": "ahu-3", "metric": "supply_temp_c", "minutes": 10})
    answer = await system.send_message(
        "How has ahu-3's supply temperature moved in the last 10 minutes?", read, echo_tool_result
    )
    assert "33.25" in answer["reply"]


def assert_audit_log_is_complete(system):
    ledger = Ledger(open_database(system.site, "ledger"))
    first = ledger.list_recent_commands(sent=True, limit=100)[-1]
    kinds = [entry.kind for entry in ledger.iterate_entries(requests=[first.request_id])]
    expected_kinds = [
        "request",
        "prompt",
        "model_reply",
        "tool_call",
        "proposal",
        "verdict",
        "told",
        "decision",
        "sent",
        "ack",
    ]
    assert [kind for kind in dict.fromkeys(kinds) if kind in expected_kinds] == expected_kinds
    assert verify_ledger(system.site, ledger).intact
    with sqlite3.connect(system.site.data / "ledger.db") as database:
        database.execute("UPDATE audit SET detail = replace(detail, '55', '45') WHERE kind = 'verdict'")
    assert "edited" in verify_ledger(system.site, ledger).fault


async def test_model_outage_returns_an_error_and_no_command(system):
    answer = await system.send_message(
        PLANNED_ORDER, build_fan_call("ahu-3", 55), ModelAPIError("scripted", "Connection error.")
    )
    assert answer["failed"]
    assert "model" in answer["reply"]
    assert answer["commands"] == system.received == []


async def test_model_claim_without_a_command_is_removed_from_the_reply(system):
    answer = await system.send_message(PLANNED_ORDER, "Done! I have set the fan to 55.")
    assert answer["reply"] == "Nothing was changed."


async def test_write_tool_call_for_a_question_sends_nothing(system):
    answer = await system.send_message("Is ahu-3's fan at 55?", build_fan_call("ahu-3", 55))
    assert answer["commands"][0]["awaits_confirmation"]
    assert system.received == []


async def test_late_ack_updates_the_outcome(tmp_path, mosquitto):
    async with SystemHarness(tmp_path / "site", mosquitto, policy={"ack_timeout": "1s"}) as system:
        system.simulator.inject_fault("ahu-3", "late")
        command = await system.propose_command("ahu-3", "set_fan_speed", 55)
        assert command["outcome"] == "unconfirmed"
        assert "late" in (await system.wait_for_outcome(command, "applied"))["summary"]


async def test_roles_recover_after_a_broker_restart(system):
    pending = await system.propose_command("ahu-3", "set_fan_speed", 85)
    system.mosquitto.stop()

    async def has_quality(expected):
        return (await system.get_reading("ahu-3", "fan_speed_pct"))["quality"] == expected

    await wait_until(lambda: has_quality("stale"))
    response = await system.http.post(f"commands/{pending['id']}/approve")
    assert (response.status_code, "nothing was sent" in response.text) == (503, True)
    system.mosquitto.start()

    async def is_system_ready():
        return (await system.http.get("health")).is_success and system.simulator.connection.ready.is_set()

    await wait_until(is_system_ready)
    assert system.received == []
    assert (await system.decide_command(pending))["outcome"] == "applied"
    assert system.received == [("ahu-3", 85)]


async def test_requests_report_an_error_while_control_is_down(system):
    await system.stop_role("control")
    answer = await system.send_message(PLANNED_ORDER, build_fan_call("ahu-3", 55))
    assert answer["failed"]
    assert "Control did not answer" in answer["reply"]
    direct = await system.http.post("ask", json={"text": "Set ahu-3's fan to 55"})
    assert (direct.status_code, "control role is not running" in direct.text) == (503, True)
    await system.start_role("control")
    assert (await system.propose_command("ahu-1", "set_fan_speed", 55))["outcome"] == "applied"
    assert system.received == [("ahu-1", 55)]


@pytest.mark.parametrize(
    ("entered_text", "expected"),
    [("60,5", 60.5), ("140 degF", 60), ("150°F", 65.56), ("61 °C", 61), ("1,000", "1_000"), ("nan", "nan")],
)
async def test_entered_value_is_converted_before_gate_evaluation(system, entered_text, expected):
    command = await system.propose_command(
        "boiler-2", "set_flow_setpoint", entered_text, as_typed=True, dry_run=True
    )
    assert command["value"] == expected
    assert command["decision"] == ("rejected" if isinstance(expected, str) else "needs_approval")
    assert await system.get("approvals") == []
