"""A game: rules decide, the log keeps the verdict, and only then are words asked for."""

import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self

from lazzi.errors import CommandError
from lazzi.game.inputs import check_name, check_text
from lazzi.game.means import Means
from lazzi.game.save import Played, Save
from lazzi.game.troupe import Troupe
from lazzi.game.turn import Turn
from lazzi.game.view import Option, View, view
from lazzi.models import Priority
from lazzi.narration.brief import Narrator
from lazzi.rules.decide import character, decide, legal_moves
from lazzi.rules.effects import fire
from lazzi.rules.state import Change
from lazzi.rules.verdict import Verdict
from lazzi.rules.writes import write
from lazzi.store.database import Database
from lazzi.store.reviews import Reviews
from lazzi.world.model import TALK, Value


class Game:
    """Made by `lazzi.open`. Safe to call from any thread; a call that raises changed nothing."""

    def __init__(self, narrator: Narrator, database: Database, save: Save, means: Means) -> None:
        self.world, self.locale, self.save = narrator.world, narrator.locale, save.name
        self.narrator, self._database, self._save = narrator, database, save
        self.troupe = Troupe(narrator, save, Reviews(database), means)
        self._lock = threading.RLock()
        self._closed = False

    @property
    def state(self) -> View:
        return view(self.world, self._save.state, self.locale)

    @property
    def notices(self) -> list[str]:
        """What could not load, and why."""
        return self.troupe.notices

    def moves(self, npc: str) -> list[Option]:
        """The moves that are legal now. That one is offered says nothing of its outcome."""
        state, label = self._save.state, self.narrator.wordings.label
        legal = legal_moves(self.world, state, check_name("character", npc))
        return [Option(move.id, label(npc, move, state)) for move in legal]

    def turn(
        self,
        npc: str,
        move: str = TALK,
        text: str = "",
        *,
        id: str | None = None,
        ambient: bool = False,
    ) -> Turn:
        """Returns once the verdict is committed. Sending an `id` again replays that turn."""
        text = check_text("text", text)
        id = secrets.token_hex(8) if id is None else check_name("turn id", id)
        with self._open():
            if played := self._save.turns.get(id):
                return self._replay(played, npc, move, text)
            verdict = self._decide(npc, move)
            worded = self.narrator.to_word(verdict, self._save.state, text)
            played = self._save.turn(id, verdict, worded, text, self.locale)
            return self.troupe.begin(played, worded, ambient)

    def event(self, name: str) -> tuple[Change, ...]:
        with self._open():
            changes = fire(self.world, self._save.state, check_name("event", name))
            self._save.event(name, changes)
            self.troupe.rewarm()
            return changes

    def set(
        self,
        *,
        gold: int | None = None,
        items: Sequence[str] | None = None,
        vars: Mapping[str, Value] | None = None,
        stats: Mapping[str, int] | None = None,
        prices: Mapping[str, Mapping[str, int]] | None = None,
    ) -> None:
        """Write what the game itself keeps. `items` is the whole inventory, one id per unit."""
        with self._open():
            tables = vars or {}, stats or {}, prices or {}
            self._save.set(write(self.world, gold, items, *tables, self._save.state))
            self.troupe.rewarm()

    def undo(self) -> None:
        """Take back the last turn, event or `set`. Doing it again gives the same roll."""
        with self._open():
            last = self._save.undoable[-1][1] if self._save.undoable else None
            if turn := self.troupe.speaking.get(last.id if last else ""):
                turn.cancel()
            self._save.undo()
            self.troupe.stage.histories.forget(self._save.state)
            self.troupe.rewarm()

    def approach(self, npc: str) -> None:
        """The player is near: get this character ready."""
        with self._open():
            character(self.world, check_name("character", npc))
            self.troupe.attend(npc)
            self.troupe.warm(npc, Priority.FOCUS)

    def draft(self, npc: str, move: str = TALK, text: str = "") -> None:
        """The player is still typing. Nothing is stored, shown or changed."""
        with self._open():
            self.troupe.draft(self._decide(npc, move), check_text("text", text))

    def cancel(self, id: str) -> None:
        """Stop a turn's words. Its verdict stands."""
        if check_name("turn id", id) not in self._save.turns:
            raise CommandError(f'There is no turn "{id}" in this save.')
        if turn := self.troupe.speaking.get(id):
            turn.cancel()

    def pause(self) -> None:
        """Do no idle work until `resume`. Turns are still answered."""
        self.troupe.pause(True)

    def resume(self) -> None:
        self.troupe.pause(False)

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self.troupe.close()
                self._database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _open(self) -> Iterator[None]:
        with self._lock:
            if self._closed:
                raise CommandError("The game is closed. Open it again with lazzi.open.")
            yield

    def _decide(self, npc: str, move: str) -> Verdict:
        npc, move = check_name("character", npc), check_name("move", move)
        return decide(self.world, self._save.state, npc, move, self._save.seed)

    def _replay(self, played: Played, npc: str, move: str, text: str) -> Turn:
        if played.undone:
            raise CommandError(f'The turn "{played.id}" was undone. Use a new id.')
        same_text = played.text is None or played.text == text
        if (npc, move) != (played.verdict.npc, played.verdict.move) or not same_text:
            raise CommandError(f'The id "{played.id}" belongs to a different turn. Use a new id.')
        if played.version != self.world.version:
            return self.troupe.replay(played, None)
        # The log keeps no trace or wording; the same world and state give them again.
        played.verdict = decide(self.world, played.before, npc, move, self._save.seed)
        return self.troupe.replay(
            played, self.narrator.to_word(played.verdict, played.before, text)
        )
