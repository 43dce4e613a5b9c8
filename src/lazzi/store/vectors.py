"""One save's vectors under one embedding model, each kept by the hash of its text.

So an undo leaves them right, and another model's stand beside them and are never mixed in.
"""

import logging
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import BigInteger, Connection, bindparam, cast, select, text

from lazzi.errors import StoreError
from lazzi.store.database import MIGRATION_LOCK, Database
from lazzi.store.tables import saves, vectors

Floats = NDArray[np.float32]
LINKS, BUILD_BREADTH, SEARCH_BREADTH = 32, 128, 40
# pgvector's limit on `hnsw.ef_search`. An iterative scan goes on beyond it.
BROADEST = 1000
READ_AT_ONCE = 4000


class Vectors:
    def __init__(self, database: Database, name: str, model: str, width: int) -> None:
        """`model` is a key of letters and digits."""
        self._database, self._width = database, width
        with database.transaction() as connection:
            row = connection.execute(select(saves).filter_by(name=name)).first()
        self._save: int = row.id if row else 0
        self._epoch: str = row.epoch if row else ""
        self._own = {"save": self._save, "model": model}
        self._table = f"lazzi_graph_{model}"
        self._can_graph = False if database.is_sqlite else None
        self._graphed = False

    def digests(self) -> set[int]:
        with self._database.transaction() as connection:
            return set(connection.scalars(select(vectors.c.digest).filter_by(**self._own)))

    def add(self, new: Mapping[int, Floats]) -> None:
        if not new:
            return
        rows = [
            self._own | {"digest": digest, "vector": vector.astype("<f2").tobytes()}
            for digest, vector in new.items()
        ]
        with self._database.transaction(exclusive=True) as connection:
            # A vector tells of its text, so none may be written once the words are erased.
            same = select(saves.c.id).filter_by(id=self._save, epoch=self._epoch)
            if connection.scalar(same.with_for_update(read=True, key_share=True)):
                connection.execute(self._database.upsert(vectors).on_conflict_do_nothing(), rows)
                if self._graphed:
                    self._link(connection, new)

    def read(self, digests: Sequence[int]) -> Floats:
        """A row for each, of zeros where there is none."""
        column, found = vectors.c.digest, dict[int, bytes]()
        query = select(column, vectors.c.vector).filter_by(**self._own)
        if self._database.is_sqlite:
            query = query.where(column.in_(bindparam("wanted", expanding=True)))
        else:
            from sqlalchemy.dialects.postgresql import ARRAY

            query = query.where(column == cast(bindparam("wanted"), ARRAY(BigInteger)).any_())
        for start in range(0, len(digests), READ_AT_ONCE):
            wanted = {"wanted": list(digests[start : start + READ_AT_ONCE])}
            with self._database.transaction() as connection:
                found.update(connection.execute(query, wanted).all())
        zeros = bytes(2 * self._width)
        rows = np.frombuffer(b"".join(found.get(digest, zeros) for digest in digests), "<f2")
        return rows.reshape(-1, self._width).astype(np.float32)

    def can_graph(self) -> bool:
        """Whether this is PostgreSQL with pgvector. If so, the graph's table is there."""
        if self._can_graph is None:
            try:
                with self._database.transaction() as connection:
                    connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK})"))
                    connection.execute(text("CREATE EXTENSION IF NOT EXISTS vector"))
                    connection.execute(text(self._sql(_CREATE)))
                    # Fails on a pgvector that has no iterative scans.
                    connection.execute(text("SELECT CAST('[1]' AS halfvec)"))
                    connection.execute(text("SHOW hnsw.iterative_scan"))
                self._can_graph = True
            except StoreError as error:
                self._can_graph = False
                logging.getLogger("lazzi").warning(
                    "Every memory is compared, since pgvector 0.8 cannot be used: %s",
                    str(error.__cause__).partition("\n")[0],
                )
        return self._can_graph

    def graph(self) -> None:
        """Put all of the save's vectors in the graph, and from now on each new one."""
        if self._graphed:
            return
        with self._database.transaction() as connection:
            linked = connection.scalars(text(self._sql(_LINKED)), self._own)
            missing = list(self.digests().difference(linked))
        for start in range(0, len(missing), READ_AT_ONCE):
            part = missing[start : start + READ_AT_ONCE]
            with self._database.transaction() as connection:
                self._link(connection, dict(zip(part, self.read(part), strict=True)))
        # After the rows: built in one go, a graph takes a fraction of the time.
        with self._database.transaction() as connection:
            connection.execute(text(f"SELECT pg_advisory_xact_lock({MIGRATION_LOCK + 1})"))
            if not connection.scalar(text(self._sql("SELECT to_regclass('{table}_hnsw')"))):
                connection.execute(text("SET LOCAL maintenance_work_mem = '512MB'"))
                connection.execute(text(self._sql(_INDEX)))
                connection.execute(text(self._sql("ANALYZE {table}, vectors")))
        self._graphed = True

    def nearest(self, query: Floats, count: int) -> list[int]:
        """The scan goes on past other saves' vectors until it has `count` of this one's."""
        breadth = min(max(SEARCH_BREADTH, count), BROADEST)
        with self._database.transaction() as connection:
            connection.execute(text(_TUNE), {"breadth": str(breadth)})
            asked = self._own | {"query": _literal(query), "count": count}
            return list(connection.scalars(text(self._sql(_NEAREST)), asked))

    def _link(self, connection: Connection, new: Mapping[int, Floats]) -> None:
        rows = [self._own | {"digest": d, "vector": _literal(v)} for d, v in new.items()]
        connection.execute(text(self._sql(_LINK)), rows)

    def _sql(self, template: str) -> str:
        return template.format(table=self._table, width=self._width)


def _literal(vector: Floats) -> str:
    return f"[{','.join([f'{value:.5f}' for value in vector.tolist()])}]"


_CREATE = """CREATE TABLE IF NOT EXISTS {table} (
    save integer, model text, digest bigint, vector halfvec({width}) NOT NULL,
    PRIMARY KEY (save, digest),
    FOREIGN KEY (save, model, digest) REFERENCES vectors (save, model, digest) ON DELETE CASCADE)"""
_INDEX = f"""CREATE INDEX {{table}}_hnsw ON {{table}} USING hnsw (vector halfvec_ip_ops)
    WITH (m = {LINKS}, ef_construction = {BUILD_BREADTH})"""
_LINKED = "SELECT digest FROM {table} WHERE save = :save"
_LINK = """INSERT INTO {table} VALUES (:save, :model, :digest, CAST(:vector AS halfvec))
    ON CONFLICT DO NOTHING"""
_TUNE = """SELECT set_config('hnsw.ef_search', :breadth, true),
    set_config('hnsw.iterative_scan', 'relaxed_order', true)"""
_NEAREST = """SELECT digest FROM {table} WHERE save = :save
    ORDER BY vector <#> CAST(:query AS halfvec) LIMIT :count"""
