"""The tables as they are now. Each change to them needs a migration."""

import secrets

from sqlalchemy import (
    BigInteger,
    CheckConstraint,
    Column,
    ForeignKey,
    ForeignKeyConstraint,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

REVISION = "0003"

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

# Made from the texts, and made again if deleted. Two bytes a number.
vectors = Table(
    "vectors",
    metadata,
    Column("save", Integer, ForeignKey("saves.id"), primary_key=True),
    Column("model", Text, primary_key=True),
    Column("digest", BigInteger, primary_key=True),
    Column("vector", LargeBinary, nullable=False),
)

portraits = Table(
    "portraits",
    metadata,
    Column("key", Text, primary_key=True),
    # The save whose player described the subject. It is erased with that.
    Column("save", Text),
    # With no image yet, some process has been painting it since then.
    Column("begun", BigInteger, nullable=False),
    Column("image", LargeBinary),
    Index("portraits_save", "save"),
)

# Who pays for a save. Without a row, a player of the save's own name.
payers = Table(
    "ledger_payers",
    metadata,
    Column("save", Text, primary_key=True),
    Column("player", Text, nullable=False),
)

accounts = Table(
    "ledger_accounts",
    metadata,
    Column("player", Text, primary_key=True),
    Column("balance", BigInteger, nullable=False),
    CheckConstraint("balance >= 0", name="never_below_zero"),
)

grants = Table(
    "ledger_grants",
    metadata,
    Column("id", Text, primary_key=True),
    Column("player", Text, nullable=False),
    *(Column(name, BigInteger, nullable=False) for name in ("tokens", "at")),
)

# Running totals for the caps. Money is decimal text: SQLite has no exact numbers that are so wide.
spending = Table(
    "ledger_spending",
    metadata,
    Column("key", Text, primary_key=True),
    Column("amount", Text, nullable=False),
)

# One for each request. While it is open, `tokens` and `cost` are what was reserved.
charges = Table(
    "ledger_charges",
    metadata,
    Column("id", Text, primary_key=True),
    *(
        Column(name, Text, nullable=False)
        for name in ("player", "save", "turn", "model", "status", "currency", "cost")
    ),
    *(
        Column(name, BigInteger, nullable=False)
        for name in ("at", "tokens", "input", "cached", "output")
    ),
    Index("ledger_charges_open", "status", "at"),
    Index("ledger_charges_player", "player", "status"),
    Index("ledger_charges_save", "save", "status"),
)
