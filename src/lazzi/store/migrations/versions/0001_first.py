"""Saves, their logs and the review queue."""

from alembic import op
from sqlalchemy import Column, ForeignKey, ForeignKeyConstraint, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "worlds", Column("version", Text, primary_key=True), Column("source", Text, nullable=False)
    )
    op.create_table(
        "saves",
        Column("id", Integer, primary_key=True),
        Column("name", Text, nullable=False, unique=True),
    )
    op.create_table(
        "records",
        Column("save", Integer, ForeignKey("saves.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        *(Column(name, Text, nullable=False) for name in ("body", "hash")),
    )
    op.create_table(
        "texts",
        *(Column(name, Integer, primary_key=True) for name in ("save", "number")),
        *(Column(name, Text, nullable=False) for name in ("salt", "text")),
        ForeignKeyConstraint(["save", "number"], ["records.save", "records.number"]),
    )
    op.create_table(
        "reviews",
        Column("id", Integer, primary_key=True),
        Column("key", Text, nullable=False, unique=True),
        *(Column(name, Text, nullable=False) for name in ("status", "category")),
        Column("times", Integer, nullable=False),
        Column("body", Text, nullable=False),
    )
