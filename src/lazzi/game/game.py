"""A game: rules decide, the log keeps the verdict, and only then are words asked for."""

import logging
import secrets
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self

from lazzi.errors import CommandError, ConflictError, NotFoundError, StoreError
from lazzi.game.addressing import Addressing
from lazzi.game.inputs import check_name, check_text
from lazzi.game.memories import Memories
from lazzi.game.orders import Order, check_order, check_player_name, check_unsealed
from lazzi.game.played import Played
from lazzi.game.portraits import Portrait, Portraits
from lazzi.game.save import Save, Telling
from lazzi.game.sitters import sitter_of
from lazzi.game.theatre import Theatre
from lazzi.game.troupe import Troupe
from lazzi.game.turn import Sentence, Turn
from lazzi.game.view import Option, View, view
from lazzi.memory.entry import Memory
from lazzi.models import Priority
from lazzi.narration.sentences import cut, plain
from lazzi.rules.campaign.dispose import check_alive
from lazzi.rules.company import gatherings
from lazzi.rules.decide import character, decide, preview, settle
from lazzi.rules.effects import fire, visit
from lazzi.rules.evaluate import holds
from lazzi.rules.state import Change
from lazzi.rules.verdict import HEARD, Verdict, emitted
from lazzi.rules.writes import write
from lazzi.world.model import APPROACH, PLAYER, TALK, Emit, Outcome, Value


class Happening(tuple[Change, ...]):
    """What a game event changed, and who spoke up at it."""

    barks: list[Turn]

    @property
    def emitted(self) -> list[Emit]:
        return emitted(self)


class Game:
    """Made by `lazzi.open`. Safe to call from any thread; a call that raises changed nothing."""

    def __init__(
        self, theatre: Theatre, save: Save, closing: Callable[[], object] | None = None
    ) -> None:
        """`closing` lets go of whatever was opened for this game alone."""
        narrator = self.narrator = theatre.narrator
        self.world, self.locale, self.save = narrator.world, narrator.locale, save.name
        self._save, self._closing = save, closing
        self.troupe = Troupe(theatre, save)
        self._addressing = Addressing(narrator, save)
        self._barkers = theatre.barkers
        self._lock = threading.RLock()
        self._closed = False

    @property
    def state(self) -> View:
        return view(self.world, self._save.state, self.locale, self._save.learnt)

    @property
    def notices(self) -> list[str]:
        """What could not load, and why."""
        return self.troupe.theatre.loaded.notices

    def moves(self, npc: str) -> list[Option]:
        """The moves that are legal now. That one is offered says nothing of its outcome."""
        return self._addressing.options(npc)

    def label(self, npc: str, move: str) -> str:
        """What to call a move that a turn suggests, which may not be in the menu."""
        moves = character(self.world, check_name("character", npc)).moves
        if check_name("move", move) not in moves:
            raise CommandError(f'{npc} has no move "{move}". Give one that a turn suggested.')
        return self.narrator.wordings.label(npc, moves[move], self._save.state)

    @property
    def scenes(self) -> list[str]:
        """The ids of those under way."""
        return [group.id for group in gatherings(self.world, self._save.state)]

    def turn(
        self,
        npc: str,
        move: str = TALK,
        text: str = "",
        *,
        id: str | None = None,
        ambient: bool = False,
        present: Sequence[str] | None = None,
    ) -> Turn:
        """Returns once the verdict is committed. Sending an `id` again replays that turn."""
        text, id = check_text("text", text), turn_id(id)
        with self._open():
            if played := self._repeated(id, ("turn", npc, move), text, present):
                return self._replay(played)
            check_alive(self.world, self._save.state)
            telling = self._addressing.decide(id, npc, move, text, present)
            played, verdict = self._save.turn(telling, self.locale), telling.verdict
            turn = self.troupe.begin(played, telling.worded, ambient)
            turn.barks = self._bark(f"{verdict.npc}.{verdict.move}", played.present, played, turn)
            return turn

    def say(
        self,
        npc: str,
        outcome: str,
        intent: str = "",
        text: str = "",
        *,
        id: str | None = None,
        lines: Sequence[str] = (),
        emotion: str | None = None,
        ambient: bool = False,
        present: Sequence[str] | None = None,
    ) -> Turn:
        """Word a verdict that the game decided. `lines` stand in if the model is absent or held."""
        text, id = check_text("text", text), turn_id(id)
        order = check_order(self.narrator, npc, outcome, intent, lines, emotion)
        with self._open():
            if played := self._repeated(id, ("say", npc, TALK), text, present, order):
                return self._replay(played)
            check_unsealed(self.narrator, order, self._save.state)
            telling = self._telling(id, order.verdict(npc), text, present)
            played = self._save.say(telling, self.locale, order.stored())
            return self.troupe.begin(played, telling.worded, ambient)

    def heard(
        self,
        npc: str,
        line: str = "",
        text: str = "",
        *,
        id: str | None = None,
        present: Sequence[str] | None = None,
    ) -> None:
        """Record dialogue that the game scripted: the player's `text`, the character's `line`."""
        line, text, id = plain(check_text("line", line)), check_text("text", text), turn_id(id)
        character(self.world, check_name("character", npc))
        if not (line or text.strip()):
            raise CommandError("There is nothing to record. Give the line, the text or both.")
        narrator, verdict = self.narrator, Verdict(npc, TALK, Outcome.TALK, rule=HEARD)
        parts, emotion = (
            cut(line, narrator.speech.abbreviations),
            narrator.wordings.emotion(verdict),
        )
        segments = [Sentence.of(part, "authored", emotion) for part in parts]
        with self._open():
            if played := self._repeated(id, ("heard", npc, TALK), text, present):
                erased = not (played.text or played.segments)
                if played.segments != segments and not erased:
                    raise taken(id)
                return
            self._save.heard(self._telling(id, verdict, text, present), self.locale, segments)
            self.troupe.rewarm()

    def retell(self, of: str | None = None, *, id: str | None = None) -> Turn:
        """Word a turn again, by default the last. Its verdict stands, and is not applied twice."""
        id = turn_id(id)
        with self._open():
            repeat = self._save.find(id)
            told = self._played(of) if of is not None else repeat or self._save.last
            if told is None:
                raise CommandError("The last thing done was not a turn. Give the id of one.")
            first = told.of or told
            if played := self._repeated(id, ("retell", first.id), first.text or ""):
                return self._replay(played)
            turn = None if first.undone else self._retold(id, first)
            if turn is None:
                raise CommandError(
                    f'The turn "{first.id}" cannot be retold: it was undone, scripted or erased, '
                    "or the world or the language has changed since."
                )
            return turn

    def event(self, name: str, *, present: Sequence[str] | None = None) -> Happening:
        """Only those `present` bark at it; by default anyone may."""
        with self._open():
            near = self.troupe.near if present is None else self._addressing.named(present)
            check_alive(self.world, self._save.state)
            event, before = self.world.events.get(check_name("event", name)), self._save.state
            happening = Happening(fire(self.world, before, name))
            self._save.event(name, tuple(happening))
            self.troupe.rewarm()
            happened = event and holds(event.when, before.get)
            happening.barks = self._bark(name, near, anywhere=present is None) if happened else []
            return happening

    def set(
        self,
        *,
        gold: int | None = None,
        items: Sequence[str] | None = None,
        vars: Mapping[str, Value] | None = None,
        stats: Mapping[str, int] | None = None,
        prices: Mapping[str, Mapping[str, int]] | None = None,
        name: str | None = None,
        gender: str | None = None,
    ) -> None:
        """Write what the game itself keeps. `items` is the whole inventory, one id per unit."""
        name = None if name is None else check_player_name(name)
        with self._open():
            check_alive(self.world, self._save.state)
            tables = vars or {}, stats or {}, prices or {}
            self._save.set(write(self.world, gold, items, *tables, gender, self._save.state), name)
            self.troupe.rewarm()

    def remember(
        self,
        npc: str | Sequence[str] | None,
        text: str,
        *,
        id: str | None = None,
        when: str = "",
        place: str = "",
        claim: bool = False,
    ) -> str:
        """Tell one character, several, or with None everyone. Returns the memory's id.

        It replaces what the same characters were told under that `id`. `claim` marks hearsay.
        """
        with self._open():
            return self.troupe.memories.remember(npc, text, id, when, place, claim)

    def recall(self, npc: str | None, text: str, k: int = 10) -> list[Memory]:
        """Best first. With no `npc`, from all that the game master knows."""
        return self._memories().recall(npc, text, k)

    def memories(self, npc: str | None = None) -> list[Memory]:
        """Oldest first."""
        return self._memories().every(npc)

    def pin(self, id: str, pinned: bool = True) -> None:
        """A pinned memory is in every prompt of those who have it."""
        self._memories().pin(id, pinned)

    def forget(self, id: str) -> None:
        self._memories().forget(id)

    def portrait(self, who: str = PLAYER, *, paint: bool = False) -> Portrait:
        """Returns at once. With `paint` the provider is asked for one, unless it has been."""
        with self._open():
            sitter = sitter_of(self.narrator, self._save, who)
        portraits = Portraits(self.troupe.theatre, self.save)
        return portraits.paint(sitter) if paint else portraits.get(sitter)

    def undo(self) -> None:
        """Take back the last turn, event, `set` or `remember`. Done again, it rolls the same."""
        with self._open():
            turns = self._save.undoable().turns
            self.troupe.hush([each for played in turns for each in (played, *played.takes)])
            self._save.undo()
            self.troupe.stage.histories.forget(self._save.state)
            self.troupe.rewarm()

    def approach(self, npc: str) -> list[Turn]:
        """The player is near a character or a scene: get it ready. Returns any greetings."""
        with self._open():
            cast, state = self._addressing.cast(npc), self._save.state
            if changes := tuple(c for each in cast for c in visit(self.world, state, each)):
                self._save.visit(npc, changes)
            for each in reversed(cast):
                self.troupe.attend(each)
            self.troupe.warm(cast[0], Priority.FOCUS)
            return self._bark(APPROACH, cast)

    def draft(
        self,
        npc: str,
        move: str = TALK,
        text: str = "",
        *,
        outcome: str | None = None,
        intent: str = "",
    ) -> None:
        """The player is still typing. Nothing is stored, shown or changed.

        Ahead of a `say`, give its `outcome` and `intent` in place of a move.
        """
        text = check_text("text", text)
        with self._open():
            text = self.troupe.guess(self._addressing.cast(npc)[0], text)
            if outcome is None:
                self.troupe.draft(self._addressing.decide("", npc, move, text))
                return
            order = check_order(self.narrator, npc, outcome, intent)
            check_unsealed(self.narrator, order, self._save.state)
            self.troupe.draft(self._telling("", order.verdict(npc), text, None))

    def cancel(self, id: str) -> None:
        """Stop a turn's words. Its verdict stands."""
        played = self._played(id)
        if id in self.troupe.speaking:
            self.troupe.hush([played])
        elif not played.done:
            # Another process may be wording it, and stops when it finds this.
            self._save.spoke(id, (), True)

    def replay(self, id: str) -> Turn:
        """A turn again, as if it had been sent again."""
        with self._open():
            if (played := self._played(id)).undone:
                raise _undone(id)
            return self._replay(played)

    def pause(self) -> None:
        """Do no idle work until `resume`. Turns are still answered."""
        self.troupe.pause(True)

    def resume(self) -> None:
        self.troupe.pause(False)

    def prime(self) -> None:
        """Get the model ready for the first turn."""
        self.troupe.prime()

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self.troupe.close()
                if self._closing:
                    self._closing()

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

    def _memories(self) -> Memories:
        with self._open():
            return self.troupe.memories

    def _retold(self, id: str, first: Played) -> Turn | None:
        if (worded := self._worded(first)) is None:
            return None
        played = self._save.retell(id, first)
        self.troupe.hush([first, *first.takes])
        return self.troupe.begin(played, worded, False)

    def _played(self, id: str) -> Played:
        if played := self._save.find(check_name("turn id", id)):
            return played
        raise NotFoundError(f'There is no turn "{id}" in this save.')

    def _telling(
        self, id: str, verdict: Verdict, text: str, present: Sequence[str] | None
    ) -> Telling:
        others = self._addressing.present(verdict.npc, verdict.npc, present)
        return Telling(id, verdict, verdict, text, present=others)

    def _bark(
        self,
        trigger: str,
        near: Sequence[str],
        after: Played | None = None,
        turn: Turn | None = None,
        anywhere: bool = False,
    ) -> list[Turn]:
        """Each waits for the one before, and the first for `turn`."""
        if not self._barkers.heed(trigger):
            return []
        now, turns = round(time.time(), 2), list[Turn]()
        company = (after.verdict.npc, *after.present) if after else None
        for verdict in self._barkers.due(self._save, trigger, near, anywhere, now):
            telling = self._telling(turn_id(None), verdict, "", company)
            try:
                played = self._save.bark(telling, self.locale, now, after)
            except StoreError as error:  # What set it off is committed, and must be reported.
                logging.getLogger("lazzi").warning("A bark is left out. %s", error)
                break
            turn = self.troupe.begin(played, verdict, True, turn)
            turns.append(turn)
        return turns

    def _repeated(
        self,
        id: str,
        sent: tuple[str, ...],
        text: str,
        present: Sequence[str] | None = None,
        order: Order | None = None,
    ) -> Played | None:
        """The turn that has this id already. It must be the same turn, as far as is still kept."""
        played = self._save.find(id)
        if played is None:
            return None
        if played.undone:
            raise _undone(id)
        same_order = order is None or played.order in (None, order.stored())
        if sent != played.sent or played.text not in (None, text) or not same_order:
            raise taken(id)
        # A game master's own turn has no listeners to compare.
        if present is not None and not played.tale:
            npc = played.verdict.npc
            if {*self._addressing.present(npc, npc, present)} != {*played.present}:
                raise taken(id)
        return played

    def _replay(self, played: Played) -> Turn:
        turn = self.troupe.replay(played, self._worded(played))
        turn.barks = [self._replay(bark) for bark in played.barks]
        return turn

    def _worded(self, played: Played) -> Verdict | None:
        """The log keeps no trace or wording; the same world and state give them again."""
        world, state, verdict = self.world, played.before, played.verdict
        npc, kind = verdict.npc, (played.of or played).sent[0]
        if (played.version, played.locale) != (world.version, self.locale) or kind == "heard":
            return None
        if kind == "say":
            return Order.read(played.order).verdict(npc) if played.order else None
        if kind == "bark":
            return settle(world, state, npc, world.characters[npc].moves[verdict.move], 0)
        played.verdict = decide(world, state, npc, verdict.move, self._save.seed)
        return preview(world, state, npc, played.suggest) if played.suggest else played.verdict


def turn_id(id: str | None) -> str:
    return secrets.token_hex(8) if id is None else check_name("turn id", id)


def _undone(id: str) -> CommandError:
    return ConflictError(f'The turn "{id}" was undone. Use a new id.')


def taken(id: str) -> CommandError:
    return ConflictError(f'The id "{id}" belongs to a different turn. Use a new id.')
