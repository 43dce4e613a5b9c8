"""The tables as they are now. Each change to them needs a migration."""

import secrets

from sqlalchemy import (
    BigInteger,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
)

REVISION = "0002"

metadata = MetaData()


def nonce() -> str:
    return secrets.token_hex(8)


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
    # Changes when the log is erased or replaced, so that servers drop what they remember of it.
    Column("epoch", Text, default=nonce),
    # Part of every player's token for this save. A new one revokes them.
    Column("ticket", Text, default=nonce),
    Column("locale", Text),
    Column("shared", Text),
)

# The world's scope of the state, where sessions share it.
shared_worlds = Table(
    "shared_worlds",
    metadata,
    Column("name", Text, primary_key=True),
    Column("revision", BigInteger, nullable=False),
    Column("state", Text, nullable=False),
)

records = Table(
    "records",
    metadata,
    Column("save", Integer, ForeignKey("saves.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("body", Text, nullable=False),
    Column("hash", Text, nullable=False),
    # "SAVE/ID" on each record of a turn. As one key, a whole batch's ids are one look-up.
    Column("turn", Text),
    Index("records_turn", "turn"),
)

# A short cut to the end of a long log. Any of them can be deleted.
snapshots = Table(
    "snapshots",
    metadata,
    Column("save", Integer, ForeignKey("saves.id"), primary_key=True),
    # The last record that it covers.
    Column("number", Integer, nullable=False),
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
    # The name of the save whose player's words the body quotes.
    Column("save", Text),
    Index("reviews_save", "save"),
)

settings = Table(
    "lazzi_settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)
