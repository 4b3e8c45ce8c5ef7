"""The control process's message handling and startup checks."""

from types import SimpleNamespace

import msgspec
import pytest
from sqlalchemy.exc import OperationalError

from handrail.control import process as role
from handrail.domain.alarms import Alarm, AlarmRestriction
from handrail.domain.requests import Request
from handrail.errors import HandrailError
from handrail.i18n.text import LocalizedText
from handrail.messaging import messages
from handrail.messaging.messages import AgentEvent, AgentProposal, AlarmRestrictions, ControlNotice, Heartbeat
from handrail.plant.timing import ChangeTiming
from handrail.store.alarms import AlarmStore
from handrail.store.ledger import Ledger
from handrail.store.lock import lock_site_directory
from tests.control.conftest import ControlProcessHarness
from tests.support.control_harness import APPROVER, NOON, REQUESTER, summarize_verdict

REQUEST_TEXT = "Set the fan of ahu-1 to 55"
REQUEST = Request(id="r", requester=REQUESTER, text=REQUEST_TEXT, conversation="c", expires_at=NOON + 60)
EVENT = AgentEvent(request="r", kind="prompt", detail={})
OTHER_CONTROL_HEARTBEAT = Heartbeat(instance="other", started_at=NOON - 100, state="ready")
FOREIGN_COMMAND = "p/ahu-2/cmd", b'{"value": 100}'
ALARM_FIELDS = {
    "id": "a",
    "name": "hot",
    "device": "ahu-1",
    "state": "active",
    "priority": "high",
    "text": LocalizedText("Hot.", "Caliente."),
    "needs_approval": True,
    "raised_at": NOON,
    "changed_at": NOON,
}


def send_proposal(process: ControlProcessHarness, request):
    process.send_message(
        AgentProposal(correlation_id="r", request=request.decode(), steps=(process.build_step("ahu-1", 55),))
    )


def test_request_is_processed_and_audited_from_message_to_ack(process: ControlProcessHarness):
    process.start().send_message(REQUEST)
    process.send_message(EVENT)
    send_proposal(process, process.sign_message(REQUEST))
    (command,) = process.ledger.list_request_commands("r")
    process.send_message(
        messages.ApprovalDecision(
            correlation_id="d", id=command.id, decision="approve", operator="asker", role="operator"
        )
    )
    process.ack_command(command)
    process.send_message(messages.ReplyDelivered(correlation_id="r", text="Applied."))
    process.send_message(messages.AgentReply(correlation_id="another"))
    process.send_message(messages.AlarmNotification(**ALARM_FIELDS, event="raised"))
    process.advance_time(0.06)
    expected_kinds = "request prompt proposal verdict decision sent ack outcome told reply alarm"
    assert (
        process.entry_kinds[1:]
        == process.list_published_field("agent/audit", "kind")[1:]
        == expected_kinds.split()
    )
    assert (
        process.sent_values,
        process.ready_count,
        process.list_published_field(Heartbeat, "state")[-1],
    ) == ([55], 1, "ready")


@pytest.mark.parametrize("signer", ["agent", "watch"])
def test_operator_request_requires_console_signature(process: ControlProcessHarness, signer):
    send_proposal(process.start(), process.sign_message(REQUEST, signer))
    process.propose_change("ahu-1", 55, signer=signer)
    assert (process.ledger.list_recent_commands(), "refused" in process.entry_kinds) == ([], True)


def test_pause_and_close_requests_are_handled(process: ControlProcessHarness):
    process.start().send_message(messages.CloseRequest(correlation_id="r"))
    send_proposal(process, process.sign_message(REQUEST))
    assert process.ledger.list_request_commands("r") == []
    process.send_message(
        messages.PauseRequest(correlation_id="h", device=None, paused=True, operator=APPROVER)
    )
    assert (summarize_verdict(process.propose_change("ahu-1", 55)), process.sent_values) == (
        ("rejected", "paused"),
        [],
    )


@pytest.mark.parametrize(("restricts_all", "expected"), [(False, "auto"), (True, "needs_approval")])
def test_alarm_restrictions_require_approval(process: ControlProcessHarness, restricts_all, expected):
    process.start().send_message(
        AlarmRestrictions(alarms=(AlarmRestriction("ahu-1", "hot"),), restricts_all_devices=restricts_all)
    )
    assert [process.propose_change(device, 55).decision for device in ("ahu-1", "ahu-2")] == [
        "needs_approval",
        expected,
    ]


def test_stored_alarms_apply_while_watch_is_down(process: ControlProcessHarness):
    AlarmStore(process.history).save_changes([Alarm(**ALARM_FIELDS)], {})
    assert summarize_verdict(process.start().propose_change("ahu-1", 55)) == ("needs_approval", "in_alarm")


def test_transient_value_change_between_ticks_supersedes_command(process: ControlProcessHarness):
    command = process.start().propose_change("ahu-1", 80)
    process.report_state("ahu-1", fan_speed_pct=30)
    process.report_state("ahu-1", fan_speed_pct=50)
    process.approve_command(command)
    assert (process.get_outcome(command), process.sent_values) == ("superseded", [])


def test_scheduled_command_is_sent_without_incoming_messages(process: ControlProcessHarness):
    process.start().propose_change("ahu-1", 55, timing=ChangeTiming(at=NOON + 5))
    process.advance_time(5)
    assert process.sent_values == [55]


def test_commands_query_returns_only_sent_commands(process: ControlProcessHarness):
    process.start().propose_change("ahu-1", 55)
    process.propose_change("ahu-2", 56)
    process.propose_change("ahu-3", 80)
    process.send_message(messages.CommandsQuery(correlation_id="q", devices=(), requester=None, limit=10))
    (commands,) = process.list_published_field(messages.CommandsResponse, "commands")
    assert {command["value"] for command in commands} == {55, 56}


def test_ledger_error_is_reported_in_heartbeat(process: ControlProcessHarness, monkeypatch):
    def raise_disk_full(*_):
        raise OperationalError("INSERT", {}, Exception("disk is full"))

    process.start()
    monkeypatch.setattr(Ledger, "commit_batch", raise_disk_full)
    process.send_message(REQUEST)
    process.propose_change("ahu-1", 55)
    process.advance_time(1)
    assert (process.list_published_field(Heartbeat, "fault")[-1], process.sent_values) == ("disk is full", [])


def test_messages_are_ignored_before_duplicate_instance_check(process: ControlProcessHarness):
    process.connect().propose_change("ahu-1", 55)
    send_proposal(process, process.sign_message(REQUEST))
    assert (process.entry_kinds, process.ready_count) == (["start"], 0)


@pytest.mark.parametrize("message_kind", ["ack", "command", "report"])
def test_device_message_does_not_trigger_dispatch_in_second_instance(
    process: ControlProcessHarness, message_kind
):
    process.start().propose_change("ahu-1", 55, timing=ChangeTiming(at=NOON + 5))
    waiting = process.propose_change("ahu-2", 80)
    process.stop()
    process.advance_time(5)
    process.connect()
    {
        "ack": lambda: process.ack_command(waiting),
        "command": lambda: process.deliver_payload(*FOREIGN_COMMAND),
        "report": lambda: process.report_state("ahu-2", fan_speed_pct=50),
    }[message_kind]()
    process.send_message(OTHER_CONTROL_HEARTBEAT, "control")
    process.advance_time(1)
    assert (process.sent_values, process.list_published(ControlNotice), process.ready_count) == ([], [], 0)


def test_ack_received_during_startup_is_applied(process: ControlProcessHarness):
    command = process.start().propose_change("ahu-1", 55)
    process.connect().ack_command(command)
    process.advance_time(1)
    assert process.get_outcome(command) == "applied"


@pytest.mark.parametrize("state", ["ready", "starting"])
def test_control_exits_at_startup_when_older_instance_exists(process: ControlProcessHarness, state):
    process.connect().send_message(msgspec.structs.replace(OTHER_CONTROL_HEARTBEAT, state=state), "control")
    process.advance_time(1)
    assert ("Another control" in str(process.task.exception()), process.ready_count) == (True, 0)
    assert process.list_published(messages.Checkpoint) == []


def test_control_stops_dispatching_on_older_instance_heartbeat(process: ControlProcessHarness):
    process.start().send_message(OTHER_CONTROL_HEARTBEAT, "control")
    process.propose_change("ahu-1", 55)
    process.advance_time(1)
    assert (process.sent_values, process.task.done()) == ([], True)


@pytest.mark.parametrize(
    ("signer", "changes"),
    [
        ("agent", {}),
        ("control", {"state": "stopped"}),
        ("control", {"state": "starting"}),
        ("control", {"started_at": NOON + 1}),
    ],
)
def test_control_continues_on_other_heartbeats(process: ControlProcessHarness, signer, changes):
    process.start().send_message(msgspec.structs.replace(OTHER_CONTROL_HEARTBEAT, **changes), signer)
    process.propose_change("ahu-1", 55)
    assert process.sent_values == [55]


def test_control_locks_site_directory(process: ControlProcessHarness):
    process.start()
    with pytest.raises(HandrailError, match="Another control"), lock_site_directory(process.site):
        pass


@pytest.mark.parametrize("seconds", [None, 1, -3600], ids=["at the start", "later", "clock set back"])
def test_control_exits_when_database_lock_is_held(process: ControlProcessHarness, monkeypatch, seconds):
    def raise_lock_conflict():
        raise HandrailError("Another control")

    lock = SimpleNamespace(acquire=lambda: None, release=lambda: None)
    monkeypatch.setattr(role, "DatabaseLock", lambda _: lock)
    if seconds:
        process.start()
    lock.acquire = raise_lock_conflict
    if seconds:
        process.advance_time(seconds)
    else:
        process.start()
    assert "Another control" in str(process.task.exception())
    assert process.entry_kinds == (["start"] if seconds else [])


@pytest.mark.parametrize("limit", ["MAX_AGENT_MESSAGES_PER_MINUTE", "MAX_AGENT_BYTES_PER_MINUTE"])
def test_agent_quota_drops_only_agent_messages_for_one_minute(
    process: ControlProcessHarness, monkeypatch, limit
):
    process.start()
    monkeypatch.setattr(role, limit, 3 * len(process.sign_message(EVENT)) if "BYTES" in limit else 3)
    for _ in range(5):
        process.send_message(EVENT)
    process.send_message(REQUEST)
    assert process.entry_kinds == ["start", "prompt", "prompt", "notice", "prompt", "request"]
    process.advance_time(60)
    process.send_message(EVENT)
    assert (process.entry_kinds[-1], process.list_published_field(ControlNotice, "kind")) == (
        "prompt",
        ["agent_flood"],
    )


def test_foreign_command_notice_is_limited_to_one_per_ten_seconds(process: ControlProcessHarness):
    process.start()
    counts = []
    for seconds in (0, 9, 1, -3600):
        process.advance_time(seconds)
        process.deliver_payload(*FOREIGN_COMMAND)
        counts.append(process.list_published_field(ControlNotice, "kind").count("foreign_command"))
    assert (counts, process.entry_kinds.count("notice")) == ([1, 1, 2, 3], 3)


def test_retained_command_is_reported_at_startup(process: ControlProcessHarness):
    process.retained.update([FOREIGN_COMMAND])
    assert process.start().list_published_field(ControlNotice, "device") == ["ahu-2"]


def test_own_command_is_reported_only_if_retained_or_replayed_late(process: ControlProcessHarness):
    process.start().propose_change("ahu-1", 55)
    process.propose_change("ahu-3", 55)
    (own,), (other,) = process.list_published("p/ahu-1/cmd"), process.list_published("p/ahu-3/cmd")
    process.advance_time(64)
    process.propose_change("ahu-2", 55)
    process.deliver_payload(own.topic, own.payload)
    process.deliver_payload(own.topic, b"")
    process.deliver_payload(other.topic, other.payload, retained=True)
    assert process.list_published_field(ControlNotice, "device") == ["ahu-3"]
    process.advance_time(2)
    process.approve_command(process.propose_change("ahu-3", 80))
    process.deliver_payload(own.topic, own.payload)
    assert process.list_published_field(ControlNotice, "device") == ["ahu-3", "ahu-1"]
