import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from handrail.audit.verification import get_checkpoint_path, verify_ledger
from handrail.errors import HandrailError
from handrail.messaging.messages import ROUTES, Checkpoint
from handrail.messaging.signing import Signer, create_missing_keys
from handrail.plant.site import Site
from handrail.store import tables
from handrail.store.database import open_database
from handrail.store.ledger import GENESIS, Ledger
from tests.support.control_harness import ControlHarness


@pytest.fixture
def site(tmp_path):
    create_missing_keys(tmp_path / "keys")
    return Site(tmp_path)


@pytest.fixture
def ledger(site):
    control_harness = ControlHarness(ledger=Ledger(open_database(site, "ledger")))
    control_harness.apply_command("ahu-1", 55)
    control_harness.set_paused("ahu-2")
    control_harness.apply_command("ahu-1", 85)
    control_harness.control.record_entry("notice", "", text="The last entry.")
    seq, hash = control_harness.ledger.get_head()
    signed = Signer(site.keys, "control").sign(ROUTES[Checkpoint].topic, Checkpoint(seq=seq, hash=hash), 0)
    get_checkpoint_path(site).write_bytes(signed)
    return control_harness.ledger


def execute_statements(ledger, *statements):
    with ledger.engine.begin() as connection:
        for statement in statements:
            connection.exec_driver_sql(*statement if isinstance(statement, tuple) else [statement])


def test_unmodified_audit_log_is_intact(site, ledger):
    report = verify_ledger(site, ledger)
    assert (report.intact, report.entries, report.checkpoints) == (True, ledger.get_head()[0], 1)


def test_audit_log_verifies_at_each_stage_of_a_confirmation(site):
    control_harness = ControlHarness(ledger=Ledger(open_database(site, "ledger")))
    used_points = (("valve-1", "open"),)
    (command,) = control_harness.submit_agent_proposal(
        "A message.", control_harness.build_step("ahu-1", 80), used_points=used_points
    )
    for advance in (
        control_harness.reload_command,
        control_harness.confirm_command,
        control_harness.decide_command,
        control_harness.ack_command,
    ):
        command = advance(command)
        assert verify_ledger(site, control_harness.ledger).intact
    assert command.outcome == "applied"


@pytest.mark.parametrize(
    ("statements", "expected_error"),
    [
        *(
            ([f"UPDATE audit SET {change} WHERE seq = 3"], "entry 3 was edited")
            for change in (
                "at = at + 1",
                "kind = 'x'",
                "request = 'x'",
                "detail = '{}'",
                "hash = 'x'",
                "detail = x'ff'",
                "at = 'noon'",
            )
        ),
        (["DELETE FROM audit WHERE seq = 3"], "entry 3 is missing"),
        (
            [
                "UPDATE audit SET seq = -seq WHERE seq IN (3, 4)",
                "UPDATE audit SET seq = 7 + seq WHERE seq < 0",
            ],
            "entry 3 was edited or moved",
        ),
        (["DELETE FROM audit WHERE seq = (SELECT max(seq) FROM audit)"], "a signed checkpoint covers"),
        (["UPDATE commands SET body = replace(body, '85', '58')"], "differs from what the record says"),
        (["UPDATE commands SET sent_at = 0"], "differs from what the record says"),
        (["DELETE FROM commands"], "missing from the ledger"),
        (["DELETE FROM holds"], "pauses in force differ"),
    ],
)
def test_verification_detects_modified_rows(site, ledger, statements, expected_error):
    execute_statements(ledger, *statements)
    assert expected_error in verify_ledger(site, ledger).fault


def test_verification_detects_rewritten_chain_with_published_checkpoint(site, ledger):
    published, previous = get_checkpoint_path(site).read_bytes(), GENESIS
    get_checkpoint_path(site).unlink()
    for entry in list(ledger.iterate_entries()):
        entry = entry._replace(at=entry.at + 1)
        previous = entry.compute_hash(previous)
        execute_statements(
            ledger, ("UPDATE audit SET at = ?, hash = ? WHERE seq = ?", (entry.at, previous, entry.seq))
        )
    assert verify_ledger(site, ledger).intact
    assert "rewritten" in verify_ledger(site, ledger, [published]).fault


def test_verification_rejects_checkpoint_not_signed_by_control(site, ledger):
    forged = Signer(site.keys, "agent").sign(ROUTES[Checkpoint].topic, Checkpoint(seq=1, hash="x"), 0)
    assert "not control's" in verify_ledger(site, ledger, [forged]).fault


@pytest.mark.parametrize(("schema", "metadata"), [("ledger", tables.LEDGER), ("history", tables.HISTORY)])
def test_migrated_schema_matches_table_definitions(site, schema, metadata):
    with open_database(site, schema).connect() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": f"{schema}_version"})
        assert compare_metadata(context, metadata) == []


def test_ledger_uses_wal_and_full_synchronous_mode(site):
    with open_database(site, "ledger").connect() as connection:
        settings = [
            connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in ("journal_mode", "synchronous")
        ]
    assert settings == ["wal", 2]


def test_open_database_rejects_schema_from_a_later_release(site, ledger):
    execute_statements(ledger, "UPDATE ledger_version SET version_num = 'ledger_9999'")
    with pytest.raises(HandrailError, match="later release"):
        open_database(site, "ledger")
