"""Vectors for memories, the ledger and portraits."""

from alembic import op
from sqlalchemy import BigInteger, CheckConstraint, Column, ForeignKey, Integer, LargeBinary, Text

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "vectors",
        Column("save", Integer, ForeignKey("saves.id"), primary_key=True),
        Column("model", Text, primary_key=True),
        Column("digest", BigInteger, primary_key=True),
        Column("vector", LargeBinary, nullable=False),
    )
    op.create_table(
        "portraits",
        Column("key", Text, primary_key=True),
        Column("save", Text),
        Column("begun", BigInteger, nullable=False),
        Column("image", LargeBinary),
    )
    op.create_index("portraits_save", "portraits", ["save"])
    op.create_table(
        "ledger_payers",
        Column("save", Text, primary_key=True),
        Column("player", Text, nullable=False),
    )
    op.create_table(
        "ledger_accounts",
        Column("player", Text, primary_key=True),
        Column("balance", BigInteger, nullable=False),
        CheckConstraint("balance >= 0", name="never_below_zero"),
    )
    op.create_table(
        "ledger_grants",
        Column("id", Text, primary_key=True),
        Column("player", Text, nullable=False),
        *(Column(name, BigInteger, nullable=False) for name in ("tokens", "at")),
    )
    op.create_table(
        "ledger_spending",
        Column("key", Text, primary_key=True),
        Column("amount", Text, nullable=False),
    )
    texts = ("player", "save", "turn", "model", "status", "currency", "cost")
    numbers = ("at", "tokens", "input", "cached", "output")
    op.create_table(
        "ledger_charges",
        Column("id", Text, primary_key=True),
        *(Column(name, Text, nullable=False) for name in texts),
        *(Column(name, BigInteger, nullable=False) for name in numbers),
    )
    op.create_index("ledger_charges_open", "ledger_charges", ["status", "at"])
    for name in ("player", "save"):
        op.create_index(f"ledger_charges_{name}", "ledger_charges", [name, "status"])
