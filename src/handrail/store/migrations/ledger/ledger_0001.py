"""Commands, the audit chain, pauses and handled calls."""

import sqlalchemy as sa
from alembic import op

revision = "ledger_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "commands",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("request", sa.Text, nullable=False, index=True),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("point", sa.Text),
        sa.Column("asker", sa.Text, nullable=False),
        sa.Column("open", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False, index=True),
        sa.Column("sent_at", sa.Double),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_index("ix_commands_open", "commands", ["open"], sqlite_where=sa.text("open = 1"))
    op.create_index(
        "ix_commands_sent_at", "commands", ["sent_at"], sqlite_where=sa.text("sent_at IS NOT NULL")
    )
    op.create_index("ix_commands_device", "commands", ["device", "point", "sent_at"])
    op.create_table(
        "audit",
        sa.Column(
            "seq", sa.BigInteger().with_variant(sa.Integer, "sqlite"), primary_key=True, autoincrement=False
        ),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("request", sa.Text, nullable=False, index=True),
        sa.Column("detail", sa.Text, nullable=False),
        sa.Column("hash", sa.Text, nullable=False),
    )
    op.create_table(
        "holds",
        sa.Column("device", sa.Text, primary_key=True),
        sa.Column("by", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("comment", sa.Text, nullable=False),
    )
    op.create_table(
        "handled",
        sa.Column("ref", sa.Text, primary_key=True),
        sa.Column("until", sa.Double, nullable=False),
        sqlite_with_rowid=False,
    )
