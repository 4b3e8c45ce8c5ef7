"""A unit for each series, and the intervals that retention counts."""

import sqlalchemy as sa
from alembic import op

revision = "history_0002"
down_revision = "history_0001"

# SQLite cannot drop a constraint, so Alembic copies the table, and needs a name for the old constraint.
_POSTGRESQL_NAMING = {"uq": "%(table_name)s_%(column_0_N_name)s_key"}


def upgrade() -> None:
    with op.batch_alter_table("series", naming_convention=_POSTGRESQL_NAMING) as series:
        series.add_column(sa.Column("unit", sa.Text, nullable=False, server_default=""))
        series.drop_constraint("series_device_point_key", type_="unique")
        series.create_unique_constraint("series_device_point_unit_key", ["device", "point", "unit"])
    op.create_table(
        "run_intervals",
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("started_at", sa.Double, nullable=False),
        sa.Column("ended_at", sa.Double, nullable=False),
        sa.Column("duration", sa.Double, nullable=False),
    )
