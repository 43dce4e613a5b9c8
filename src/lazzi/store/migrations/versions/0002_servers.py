"""What servers need: turns found by id, snapshots, shared worlds, tokens and erasing."""

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name in ("epoch", "ticket", "locale", "shared"):
        op.add_column("saves", Column(name, Text))
    op.add_column("records", Column("turn", Text))
    # Revision 0001 ran on SQLite only, so PostgreSQL has no rows to fill in.
    if op.get_bind().dialect.name == "sqlite":
        op.execute("UPDATE saves SET epoch = hex(randomblob(8)), ticket = hex(randomblob(8))")
        op.execute(
            "UPDATE records SET turn = save || '/' || json_extract(body, '$.id') "
            "WHERE json_valid(body)"
        )
    op.create_index("records_turn", "records", ["turn"])
    op.add_column("reviews", Column("save", Text))
    op.create_index("reviews_save", "reviews", ["save"])
    op.create_table(
        "shared_worlds",
        Column("name", Text, primary_key=True),
        Column("revision", BigInteger, nullable=False),
        Column("state", Text, nullable=False),
    )
    op.create_table(
        "snapshots",
        Column("save", Integer, ForeignKey("saves.id"), primary_key=True),
        Column("number", Integer, nullable=False),
        *(Column(name, Text, nullable=False) for name in ("body", "hash")),
    )
    op.create_table(
        "lazzi_settings",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
