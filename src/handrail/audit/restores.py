"""Reconciles signed checkpoints with declared restores, and reports the entries that were lost."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, select

from handrail.messaging.messages import ROUTES, Checkpoint
from handrail.messaging.signing import Verifier
from handrail.store.tables import audit

# Audit entry kinds: a declared restore of an older ledger, and an undeclared one that control detected.
RESTORE, ROLLBACK = "restore", "rollback"


class VerifiedCheckpoint(NamedTuple):
    seq: int
    hash: str
    signed_at: float

    @classmethod
    def from_signed_line(cls, line: bytes, verifier: Verifier) -> VerifiedCheckpoint:
        """Raises VerificationError if the signature is invalid."""
        route = ROUTES[Checkpoint]
        signed = verifier.verify(route.topic, line.strip(), route.signers)
        checkpoint = msgspec.json.decode(signed.body, type=Checkpoint)
        return cls(checkpoint.seq, checkpoint.hash, signed.header.iat)


@dataclass(frozen=True)
class RestoreRecord:
    entry: int
    at: float
    lost: tuple[int, int] | None  # The first and last entry that signed checkpoints show to be gone.

    def __str__(self) -> str:
        timestamp = f"{datetime.fromtimestamp(self.at, UTC):%Y-%m-%d %H:%M} UTC"
        summary = f"An older ledger was restored on {timestamp} (entry {self.entry})."
        if self.lost is None:
            return f"{summary} No checkpoint at hand shows whether later entries were lost."
        first, last = self.lost
        return (
            f"{summary} Signed checkpoints show that at least the former entries {first} to {last} are gone."
        )


def partition_checkpoints(
    connection: Connection, checkpoints: Sequence[VerifiedCheckpoint]
) -> tuple[list[VerifiedCheckpoint], list[RestoreRecord]]:
    """Returns the checkpoints that the ledger must match, and the restores that explain the others."""
    restore_query = select(audit.c.seq, audit.c.at).where(audit.c.request == "", audit.c.kind == RESTORE)
    rows = connection.execute(restore_query.order_by(audit.c.seq)).all()
    if not rows:
        return list(checkpoints), []
    checkpoint_seqs = {checkpoint.seq for checkpoint in checkpoints}
    chain = connection.execute(select(audit.c.seq, audit.c.hash).execution_options(yield_per=1000))
    ledger_hashes = {(seq, hash) for seq, hash in chain if seq in checkpoint_seqs}
    # A restore entry counts only if a checkpoint signed by control covers it.
    signed_up_to = max(
        (checkpoint.seq for checkpoint in checkpoints if checkpoint[:2] in ledger_hashes), default=0
    )
    required, restores = set(checkpoints), []
    for seq, at in rows:
        if seq <= signed_up_to:
            lost = {
                checkpoint
                for checkpoint in required
                if checkpoint.signed_at <= at and checkpoint[:2] not in ledger_hashes
            }
            required -= lost
            # The restored copy ended just before the restore's own entry.
            restores.append(
                RestoreRecord(seq, at, (min(seq, min(lost).seq), max(lost).seq) if lost else None)
            )
    return sorted(required), restores


def is_in_ledger(connection: Connection, checkpoint: VerifiedCheckpoint) -> bool:
    return bool(
        connection.scalar(select(audit.c.hash).where(audit.c.seq == checkpoint.seq)) == checkpoint.hash
    )


def is_loss_recorded(connection: Connection, checkpoint: VerifiedCheckpoint) -> bool:
    """Whether the ledger has recorded a restore or a rollback since `checkpoint` was signed."""
    conditions = (
        audit.c.request == "",
        audit.c.kind.in_((RESTORE, ROLLBACK)),
        audit.c.at >= checkpoint.signed_at,
    )
    return connection.scalar(select(audit.c.seq).where(*conditions).limit(1)) is not None
