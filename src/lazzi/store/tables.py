"""The tables as they are now. Each change to them needs a migration."""

from sqlalchemy import Column, ForeignKey, ForeignKeyConstraint, Integer, MetaData, Table, Text

REVISION = "0001"

metadata = MetaData()

worlds = Table(
    "worlds",
    metadata,
    Column("version", Text, primary_key=True),
    Column("source", Text, nullable=False),
)

saves = Table(
    "saves",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("name", Text, nullable=False, unique=True),
)

records = Table(
    "records",
    metadata,
    Column("save", Integer, ForeignKey("saves.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    Column("hash", Text, nullable=False),
)

# Outside the chain, so that a log still verifies once its words are erased.
texts = Table(
    "texts",
    metadata,
    Column("save", Integer, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("salt", Text, nullable=False),
    Column("text", Text, nullable=False),
    ForeignKeyConstraint(["save", "number"], ["records.save", "records.number"]),
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("key", Text, nullable=False, unique=True),
    Column("status", Text, nullable=False),
    Column("category", Text, nullable=False),
    Column("times", Integer, nullable=False),
    Column("body", Text, nullable=False),
)
