"""Portraits: painted once in the background, kept in the database, and an emblem until then."""

import logging
import threading
import time
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path
from typing import Literal

from sqlalchemy import delete, select, update

from lazzi.errors import CommandError, LazziError
from lazzi.game.emblem import emblem
from lazzi.game.theatre import Theatre
from lazzi.ledger.book import LAPSE, Ledger, Purpose, Unpaid
from lazzi.models import Usage
from lazzi.models.images import MEDIA_TYPES, Painter, media_type
from lazzi.narration.keys import digest, seed_of
from lazzi.store.tables import portraits, saves

# Seconds after a failure before the provider is asked for the same picture again.
RETRY = 60
Status = Literal["painted", "painting", "emblem"]


@dataclass(frozen=True, slots=True)
class Portrait:
    # While it is "painting", and where there is no provider, the image is an emblem.
    status: Status
    media_type: str
    image: bytes


@dataclass(frozen=True, slots=True)
class Sitter:
    id: str
    name: str
    prompt: str
    # Whether all saves share the picture. A hero's is one save's own.
    shared: bool
    # The author's own picture.
    file: Path | None = None


class Portraits:
    def __init__(self, theatre: Theatre, save: str) -> None:
        self._database, self._painter, self._save = theatre.database, theatre.means.painter, save
        self._ledger = Ledger(theatre.database, theatre.means.prices)

    def get(self, sitter: Sitter) -> Portrait:
        """As it stands. This never costs anything."""
        with suppress(OSError):
            if sitter.file and (kind := media_type(own := sitter.file.read_bytes())) in MEDIA_TYPES:
                return Portrait("painted", kind, own)
        row = None
        if self._painter:
            with self._database.transaction() as connection:
                found = select(portraits).filter_by(key=self._key(sitter, self._painter))
                row = connection.execute(found).first()
        if row and row.image:
            return Portrait("painted", media_type(row.image), row.image)
        painting = row and row.image is None and row.begun > time.time() - LAPSE
        drawn = emblem(seed_of(sitter.id, sitter.name))
        return Portrait("painting" if painting else "emblem", "image/png", drawn)

    def paint(self, sitter: Sitter) -> Portrait:
        """Have it painted unless it has been, by any process. Returns at once."""
        painter = None if sitter.file else self._painter
        if painter and self._claim(sitter, key := self._key(sitter, painter)):
            try:
                charge = self._reserve(sitter, painter)
            except Unpaid as error:
                with self._database.transaction() as connection:
                    connection.execute(delete(portraits).filter_by(key=key))
                raise CommandError("There are too few tokens or funds for a portrait.") from error
            work = (painter, sitter, key, charge)
            threading.Thread(None, self._paint, "lazzi portrait", work, daemon=True).start()
        return self.get(sitter)

    def _key(self, sitter: Sitter, painter: Painter) -> str:
        return digest(painter.name, sitter.prompt, "" if sitter.shared else self._save)

    def _claim(self, sitter: Sitter, key: str) -> bool:
        now, c = int(time.time()), portraits.c
        owner = None if sitter.shared else self._save
        add = self._database.upsert(portraits).values(key=key, save=owner, begun=now)
        # An empty image marks a failure.
        free = (c.image.is_(None) & (c.begun < now - LAPSE)) | (
            (c.image == b"") & (c.begun < now - RETRY)
        )
        claim = add.on_conflict_do_update(
            index_elements=["key"], set_={"begun": now, "image": None}, where=free
        )
        with self._database.transaction(exclusive=True) as connection:
            erased = not connection.scalar(select(saves.c.id).filter_by(name=self._save))
            return not erased and bool(connection.scalar(claim.returning(c.key)))

    def _reserve(self, sitter: Sitter, painter: Painter) -> str:
        prices = self._ledger.prices
        purpose = Purpose(self._save, f"portrait:{sitter.id}", painter.name)
        return self._ledger.reserve(purpose, prices.image.cost, self._tokens)

    @property
    def _tokens(self) -> int:
        prices = self._ledger.prices
        return prices.image.tokens if prices.tokens else 0

    def _paint(self, painter: Painter, sitter: Sitter, key: str, charge: str) -> None:
        image, ledger = b"", self._ledger
        try:
            try:
                image = painter.paint(sitter.prompt, seed_of(key))
            finally:
                # Together, so that nobody pays for a picture that was not kept.
                with self._database.transaction(exclusive=True) as connection:
                    done = {"image": image, "begun": int(time.time())}
                    connection.execute(update(portraits).filter_by(key=key).values(done))
                    if image:
                        ledger.settle(charge, "settled", None, self._tokens, Usage())
                    else:
                        ledger.settle(charge, "refunded", Decimal(0), 0, Usage())
        except LazziError as error:
            logging.getLogger("lazzi").warning("%s An emblem is shown.", error)
