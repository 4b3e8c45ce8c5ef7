"""Signed checkpoints and ledger rollback detection."""

import sqlite3

import pytest
from sqlalchemy.exc import OperationalError

from handrail.audit.restores import VerifiedCheckpoint
from handrail.audit.verification import get_checkpoint_path
from handrail.control.rollback import declare_restore
from handrail.messaging.messages import ROUTES, Checkpoint, ControlNotice
from handrail.messaging.signing import Verifier
from handrail.plant.timing import ChangeTiming
from handrail.store.ledger import Ledger
from tests.control.conftest import ControlProcessHarness
from tests.support.control_harness import NOON, summarize_verdict

TOPIC = ROUTES[Checkpoint].topic


def get_checkpoint_head(process: ControlProcessHarness, signed):
    return VerifiedCheckpoint.from_signed_line(signed, Verifier(process.site.keys))[:2]


def read_checkpoint_file(process: ControlProcessHarness):
    return get_checkpoint_path(process.site).read_bytes().split(b"\n")[1:]


@pytest.fixture
def rolled_back_commands(process: ControlProcessHarness):
    """Stops control and restores an older ledger. Returns two waiting commands that were since sent."""
    ledger, copy = process.ledger.engine.raw_connection().driver_connection, sqlite3.connect(":memory:")
    process.start()
    for _ in range(8):  # More checkpoints than control reads back.
        process.propose_change("ahu-1", 99)
        process.advance_time(1)
    waiting = (
        process.propose_change("ahu-1", 80),
        process.propose_change("ahu-2", 55, timing=ChangeTiming(at=NOON + 10)),
    )
    ledger.backup(copy)
    process.approve_command(waiting[0])
    process.advance_time(2)
    process.stop()
    copy.backup(ledger)
    copy.close()
    process.advance_time(1)
    assert process.sent_values == [80, 55]
    return waiting


@pytest.mark.parametrize("seconds", [1, -3600])
def test_checkpoint_is_stored_and_retained_when_audit_log_grows(process: ControlProcessHarness, seconds):
    process.start().propose_change("ahu-1", 80)
    process.advance_time(seconds)
    assert get_checkpoint_head(process, process.retained[TOPIC]) == process.ledger.get_head()
    process.advance_time(1)
    assert (len(read_checkpoint_file(process)), read_checkpoint_file(process)[-1]) == (
        2,
        process.retained[TOPIC],
    )


def test_checkpoint_is_written_at_shutdown(process: ControlProcessHarness):
    process.start().propose_change("ahu-1", 80)
    process.stop()
    assert get_checkpoint_head(process, read_checkpoint_file(process)[-1]) == process.ledger.get_head()


def test_checkpoint_excludes_uncommitted_entries(process: ControlProcessHarness, monkeypatch):
    def raise_disk_full(*_):
        raise OperationalError("INSERT", {}, Exception("disk is full"))

    process.start()
    monkeypatch.setattr(Ledger, "commit_batch", raise_disk_full)
    process.deliver_payload("p/ahu-1/cmd", b"{}")
    process.advance_time(1)
    process.stop()
    assert get_checkpoint_head(process, read_checkpoint_file(process)[-1]) == process.ledger.get_head()


def test_checkpoint_is_republished_after_broker_restart(process: ControlProcessHarness):
    process.start().retained.clear()
    process.session.close()
    process.advance_time(0)
    process.advance_time(0.1)
    assert get_checkpoint_head(process, process.retained[TOPIC]) == process.ledger.get_head()


def test_restart_with_forged_checkpoint_does_not_pause_plant(process: ControlProcessHarness):
    process.start().stop()
    process.retained[TOPIC] = process.sign_message(Checkpoint(seq=99, hash="0"), "agent")
    assert summarize_verdict(process.start().propose_change("ahu-1", 55)) == ("auto",)


@pytest.mark.parametrize("checkpoint_source", ["file", "broker"])
def test_ledger_rollback_pauses_plant_without_resending_commands(
    process: ControlProcessHarness, rolled_back_commands, checkpoint_source
):
    evidence = process.retained[TOPIC]
    if checkpoint_source == "file":
        process.retained.clear()
    else:
        get_checkpoint_path(process.site).unlink()
    process.connect()
    process.deliver_payload(TOPIC, b"noise")
    process.deliver_payload("p/ahu-3/state", b"{}", retained=True)
    process.ack_command(rolled_back_commands[0])
    process.advance_time(1)
    process.approve_command(rolled_back_commands[0])
    assert ([process.get_outcome(command) for command in rolled_back_commands], process.sent_values) == (
        ["blocked"] * 2,
        [80, 55],
    )
    assert summarize_verdict(process.propose_change("ahu-3", 55)) == ("rejected", "paused")
    assert {"rollback", "pause", "notice"} <= set(process.entry_kinds)
    assert (
        process.list_published_field(ControlNotice, "kind"),
        evidence in read_checkpoint_file(process),
    ) == (["rollback"], True)


def test_declared_restore_voids_waiting_commands_and_signs_checkpoint(
    process: ControlProcessHarness, rolled_back_commands
):
    voided, checkpoint = declare_restore(process.site, process.ledger, "ana")
    assert [(command.id, command.outcome) for command in voided] == [
        (c.id, "blocked") for c in rolled_back_commands
    ]
    assert (get_checkpoint_head(process, checkpoint), "restore" in process.entry_kinds) == (
        process.ledger.get_head(),
        True,
    )
    assert summarize_verdict(process.start().propose_change("ahu-3", 55)) == ("rejected", "paused")
