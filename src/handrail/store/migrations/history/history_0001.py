"""Series and their readings, alarms, and the marks of triggers."""

import sqlalchemy as sa
from alembic import op

revision = "history_0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "series",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("device", sa.Text, nullable=False),
        sa.Column("point", sa.Text, nullable=False),
        sa.UniqueConstraint("device", "point"),
    )
    op.create_table(
        "readings",
        sa.Column("series", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("at", sa.Double, primary_key=True),
        sa.Column("number", sa.Double),
        sa.Column("text", sa.Text),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "alarms",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("device", sa.Text, index=True),
        sa.Column("flood", sa.Text),
        sa.Column("open", sa.Boolean, nullable=False, index=True),
        sa.Column("raised_at", sa.Double, nullable=False, index=True),
        sa.Column("changed_at", sa.Double, nullable=False),
        sa.Column("body", sa.Text, nullable=False),
    )
    op.create_table(
        "marks", sa.Column("key", sa.Text, primary_key=True), sa.Column("body", sa.Text, nullable=False)
    )
