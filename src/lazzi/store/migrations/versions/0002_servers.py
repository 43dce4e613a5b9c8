"""What servers need: turns found by id, snapshots, shared worlds, tokens and erasing."""

import json

from alembic import op
from sqlalchemy import BigInteger, Column, ForeignKey, Integer, Text, text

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
    _claim_held_lines()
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


def _claim_held_lines() -> None:
    """Give each to the first save that holds the words it quotes, so that it is erased with it."""
    connection = op.get_bind()
    quoting: dict[str, list[int]] = {}
    for id, body in connection.execute(text("SELECT id, body FROM reviews")):
        case = json.loads(body)["case"]
        typed = [case["player"], *(words for words, _ in reversed(case["history"]))]
        # The latest words that there are: a move from the menu has none.
        if words := next(filter(None, typed), None):
            quoting.setdefault(words, []).append(id)
    if not quoting:
        return
    said = "SELECT name, text FROM texts JOIN saves ON saves.id = texts.save ORDER BY saves.id"
    claims = [
        {"id": id, "save": name}
        for name, words in connection.execute(text(said))
        for id in quoting.pop(words, ())
    ]
    if claims:
        connection.execute(text("UPDATE reviews SET save = :save WHERE id = :id"), claims)
