"""Safety rule 8, between the ledger and the broker."""

import json
from functools import partial

import pytest

from handrail.domain.commands import Command
from handrail.domain.requests import ProposedToolCall
from handrail.fleet.fleet import Fleet
from handrail.messaging.messages import AUDIT_TOPIC, ApprovalRequest, DirectProposal
from handrail.messaging.signing import Verifier
from handrail.store.ledger import Ledger
from tests.control.conftest import ControlProcessHarness
from tests.support.control_harness import REQUESTER

TASMOTA_PLANT = """
kinds: {relay: {points: {power: {type: boolean}}, actions: {set_power: {sets: power}}}}
devices: {relay-1: {kind: relay, topic: relay, dialect: tasmota}}
"""


@pytest.fixture
def call_after_next_commit(monkeypatch):
    def register_callback(event):
        commit = Ledger.commit_batch

        def commit_and_notify(ledger, changes):
            monkeypatch.setattr(Ledger, "commit_batch", commit)
            commit(ledger, changes)
            event()

        monkeypatch.setattr(Ledger, "commit_batch", commit_and_notify)

    return register_callback


@pytest.mark.parametrize(
    ("seconds", "expected_ttls", "outcome"), [(2, [3], "unconfirmed"), (5, [], "blocked")]
)
def test_slow_commit_does_not_extend_command_deadline(
    process: ControlProcessHarness, call_after_next_commit, seconds, expected_ttls, outcome
):
    process.start()
    call_after_next_commit(lambda: setattr(process, "now", process.now + seconds))
    command = process.propose_change("ahu-1", 55)
    process.advance_time(0)
    assert [
        sent.expires_in for sent in process.list_published("p/ahu-1/cmd") if not sent.retain
    ] == expected_ttls
    assert process.get_outcome(command) == outcome


def test_command_is_blocked_when_connection_drops_during_commit(
    process: ControlProcessHarness, call_after_next_commit
):
    process.start()
    call_after_next_commit(process.session.close)
    command = process.propose_change("ahu-1", 55)
    process.advance_time(0)
    process.advance_time(1)
    assert (process.get_outcome(command), process.sent_values) == ("blocked", [])


def test_command_is_blocked_while_connection_is_not_ready(process: ControlProcessHarness):
    command = process.start().propose_change("ahu-1", 80)
    process.bus.connection.ready.clear()
    process.approve_command(command)
    assert (process.get_outcome(command), process.sent_values) == ("blocked", [])


def test_broker_refusal_is_published_as_blocked(process: ControlProcessHarness):
    process.start().propose_change("ahu-1", 55)
    process.advance_time(0.03)
    process.loop.call_soon(process.session.refused, *process.list_published("p/ahu-1/cmd"), "Not authorized")
    process.advance_time(0)
    assert process.list_published_field(Command, "outcome") == ["unconfirmed", "blocked"]


def test_in_progress_update_is_never_published_after_outcome(process: ControlProcessHarness):
    acked, commit_and_notify = (
        process.start().propose_change("ahu-1", 55),
        process.propose_change("ahu-2", 55),
    )
    process.ack_command(acked)
    assert process.list_published_field(Command, "outcome") == ["applied"]
    process.advance_time(0.03)
    assert process.list_published_field(Command, "outcome") == ["applied", "unconfirmed"]
    assert process.list_published_field(Command, "id") == [acked.id, commit_and_notify.id]


def test_each_command_is_signed_individually(process: ControlProcessHarness):
    steps = process.build_step("ahu-1", 55), process.build_step("ahu-2", 45)
    process.start().send_message(DirectProposal(correlation_id="both", requester=REQUESTER, steps=steps))
    for device, value in (("ahu-1", 55), ("ahu-2", 45)):
        (sent,) = process.list_published(topic := f"p/{device}/cmd")
        signed = Verifier(process.site.keys).verify(topic, sent.payload, ["control"])
        assert json.loads(signed.body)["value"] == value


@pytest.mark.parametrize("plant_text", [TASMOTA_PLANT], ids=["tasmota"])
def test_non_native_command_is_encoded_after_commit(
    process: ControlProcessHarness, call_after_next_commit, monkeypatch
):
    step = ProposedToolCall.from_action(process.site.plant, "relay-1", "set_power", True, "A reason.")
    process.start().send_message(DirectProposal(correlation_id="relay", requester=REQUESTER, steps=(step,)))
    events, encode = [], Fleet.encode_command
    monkeypatch.setattr(
        Fleet, "encode_command", lambda *arguments: events.append("encoded") or encode(*arguments)
    )
    call_after_next_commit(lambda: events.append("recorded"))
    process.approve_command(*process.ledger.list_request_commands("relay"))
    assert events == ["recorded", "encoded"]  # Encoding starts the wait for the device's confirmation.
    assert [sent.payload for sent in process.published if sent.never_late] == [b"ON"]


def test_each_audit_entry_is_published_once_and_signed(process: ControlProcessHarness):
    process.start().approve_command(process.propose_change("ahu-1", 80))
    process.advance_time(0.03)
    verify = partial(Verifier(process.site.keys).verify, AUDIT_TOPIC, signers=["control"])
    copies = [json.loads(verify(copy.payload).body) for copy in process.list_published(AUDIT_TOPIC)]
    assert copies == [entry.to_json() for entry in process.ledger.iterate_entries()]


def test_approval_request_message_expires_with_command(process: ControlProcessHarness):
    command = process.start().propose_change("ahu-1", 80)
    (request,) = process.list_published(ApprovalRequest)
    assert request.expires_in == command.expires_at - process.now
    process.approve_command(command)
    assert process.sent_values == [80]
