"""A game whose world has a `campaign`. Its authored characters play as in any other."""

import logging
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from pydantic import ValidationError

from lazzi.errors import CommandError, ConflictError, LazziError, ModelError
from lazzi.game.campaign.asking import CONTINUE, CRAFT
from lazzi.game.campaign.beat import beat_of
from lazzi.game.campaign.master import Master
from lazzi.game.campaign.sheet import sheet_of
from lazzi.game.campaign.told import Told
from lazzi.game.game import Game, taken, turn_id
from lazzi.game.inputs import check_name, check_text
from lazzi.game.orders import Order, check_player_name
from lazzi.game.played import Played
from lazzi.game.rehearsal import PATIENCE
from lazzi.game.save import Save
from lazzi.game.saves import Saves
from lazzi.game.speaker import Silence
from lazzi.game.theatre import Theatre
from lazzi.game.turn import Mouth, Turn
from lazzi.game.view import Option, View
from lazzi.ledger.book import Ledger
from lazzi.models import Priority
from lazzi.narration.speech import fill
from lazzi.rules.campaign.dispose import check_alive
from lazzi.rules.campaign.edits import EDITS, edit
from lazzi.rules.campaign.proposal import LONGEST_NAME, Proposal, Wish
from lazzi.rules.campaign.stats import curable
from lazzi.rules.campaign.tale import Tale
from lazzi.world.campaign import MASTER
from lazzi.world.campaigns import phrases
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import TALK

T = TypeVar("T")
GO, REST = "go:", "rest"
# Turns that may wait behind the one being told.
MOST_WAITING = 16


class Campaign(Game):
    """Made by `lazzi.open`. A turn that names no character goes to the game master."""

    def __init__(
        self, theatre: Theatre, save: Save, closing: Callable[[], object] | None = None
    ) -> None:
        super().__init__(theatre, save, closing)
        self.master = Master(self.troupe, self._alone)
        self._words = phrases(self.locale)

    @property
    def text_limit(self) -> int:
        return self.master.text_limit

    @property
    def state(self) -> View:
        tale, view = self._tale, super().state
        sheet = sheet_of(tale, self.master.prompter, self._save.seed, self.text_limit)
        items = [item for item, count in tale.pack.items() for _ in range(count)]
        ending = self._words["lines"]["died"] if tale.ended else view.ending
        return replace(
            view, player=replace(view.player, items=items), ending=ending, campaign=sheet
        )

    def moves(self, npc: str = MASTER) -> list[Option]:
        """The game master's are the authored actions, then the roads, then rest."""
        options, tale, labels = super().moves(npc), self._tale, self._words["moves"]
        if tale.ended or not self._is_near(npc):
            return []
        if npc != MASTER:
            return options
        names = {place: tale.places[place].name.get(self.locale) for place in tale.exits}
        own = {GO + place: fill(labels["go"], {"name": name}) for place, name in names.items()}
        own |= {} if REST in self.world.characters[MASTER].moves else {REST: labels[REST]}
        return options + [Option(*each) for each in own.items()]

    def turn(
        self,
        npc: str = MASTER,
        move: str = TALK,
        text: str = "",
        *,
        id: str | None = None,
        ambient: bool = False,
        present: Sequence[str] | None = None,
    ) -> Turn:
        """Returns once the model has proposed and the rules have committed."""
        return self.begin(npc, move, text, id=id, ambient=ambient, present=present).ready()

    def begin(
        self,
        npc: str = MASTER,
        move: str = TALK,
        text: str = "",
        *,
        id: str | None = None,
        ambient: bool = False,
        present: Sequence[str] | None = None,
    ) -> Turn:
        """`turn`, but it returns at once. Call the turn's `ready` before you read its verdict."""
        text, id = check_text("text", text, self.text_limit), turn_id(id)
        sent = ("turn", check_name("character", npc), check_name("move", move))
        with self._open():
            if isinstance(under_way := self.troupe.speaking.get(id), Told):
                if (under_way.sent, under_way.typed) != (sent, text):
                    raise taken(id)
                return under_way
            if played := self._repeated(id, sent, text, present):
                return self._replay(played)
            if not self._is_near(npc):
                raise CommandError(f"{npc} is dead or elsewhere. Speak to someone who is here.")
            if npc != MASTER or self._is_authored(move, text):
                turn = super().turn(npc, move, text, id=id, ambient=ambient, present=present)
                return self._with_beat(turn, self._played(id))
            check_alive(self.world, self._save.state)
            fixed, told = self._fixed(move, text), self._told(id, sent, text)
            self._start(told, partial(self.master.play, told, fixed), asks=not fixed)
            return told

    def craft(self, text: str, *, id: str | None = None) -> Turn:
        """Make what the text describes, from what the hero carries."""
        return self.turn(MASTER, CRAFT, text, id=id)

    def hero(
        self,
        name: str | None = None,
        calling: str | None = None,
        gender: str | None = None,
        skills: Mapping[str, int] | None = None,
    ) -> None:
        """Before the first turn. `skills` are the points to add to each."""
        name = None if name is None else check_player_name(name)
        self._edit("hero", {"calling": calling, "gender": gender, "skills": skills}, name)

    def style(self, style: str) -> None:
        self._edit("style", {"style": style})

    def correct(
        self,
        *,
        gold: int | None = None,
        stats: Mapping[str, int] | None = None,
        item: Mapping[str, Any] | None = None,
        wound: str | None = None,
        cure: str | None = None,
        at: str | None = None,
    ) -> None:
        """Put the sheet right. Maxima, caps, bonus ceilings and authored items still hold."""
        for name in filter(None, (wound, item.get("name") if isinstance(item, Mapping) else None)):
            check_text("name", name, LONGEST_NAME)
        asked = {"gold": gold, "stats": stats, "item": item, "wound": wound, "cure": cure, "at": at}
        self._edit("correct", asked)

    def branch(self, name: str) -> None:
        """Copy the save as it stands under another name. The copy has the same dice."""
        if self._tale.campaign.permadeath:
            raise CommandError("Death is final in this campaign, so its saves cannot be branched.")
        saves = Saves(self.troupe.theatre.database, lambda: self.world)
        saves.restore(saves.export(self.save), name)
        ledger = Ledger(self.troupe.theatre.database, None)
        ledger.assign(name, ledger.payer(self.save))

    def undo(self) -> None:
        with self._open():
            if any(not turn.decided.done() for turn in self._under_way):
                raise ConflictError("The game master is deciding a turn. Cancel it, or wait.")
            super().undo()

    def draft(
        self,
        npc: str = MASTER,
        move: str = TALK,
        text: str = "",
        *,
        outcome: str | None = None,
        intent: str = "",
    ) -> None:
        if npc != MASTER:
            super().draft(npc, move, text, outcome=outcome, intent=intent)
        elif move in (TALK, CRAFT) and not self._under_way:
            self.master.warm(move, check_text("text", text, self.text_limit), Priority.FOCUS)

    def cancel(self, id: str) -> None:
        """Before its verdict, a game master's turn then changes nothing."""
        if isinstance(turn := self.troupe.speaking.get(check_name("turn id", id)), Told):
            turn.cancel()
        else:
            super().cancel(id)

    def replay(self, id: str) -> Turn:
        turn = self.troupe.speaking.get(check_name("turn id", id))
        return turn if isinstance(turn, Told) else super().replay(id)

    def prime(self) -> None:
        speaker = self.troupe.speaker
        if speaker and self._save.fold.depth:
            self.troupe.memories.stir()
        if speaker and speaker.model.local:
            # Read before the game is ready, or on a slow machine the first turn would time out.
            request = self.master.asking.turn(TALK, "", self._save.state).request
            with suppress(ModelError, TimeoutError):
                reply = speaker.model.start(
                    replace(request, max_tokens=1, priority=Priority.AMBIENT)
                )
                while reply.read(5 * PATIENCE) is not None:
                    pass

    def close(self) -> None:
        # Not under the lock, which a turn needs in order to end.
        self.troupe.close()
        super().close()

    @property
    def _tale(self) -> Tale:
        return Tale(self.world, self._save.state)

    @property
    def _under_way(self) -> list[Told]:
        return [turn for turn in list(self.troupe.speaking.values()) if isinstance(turn, Told)]

    def _is_near(self, who: str) -> bool:
        cast = self.world.groups[who].cast if who in self.world.groups else [who]
        others = [npc for npc in cast if npc in self.world.characters and npc != MASTER]
        return all(map(self._tale.is_here, others))

    def _is_authored(self, move: str, text: str) -> bool:
        if move != TALK:
            return move in self.world.characters[MASTER].moves
        return self._addressing.decide("", MASTER, move, text).verdict.move != TALK

    def _fixed(self, move: str, text: str) -> Proposal | None:
        """What a move from the menu proposes. None for one that the model is to be asked about."""
        tale = self._tale
        if move == CRAFT and not text.strip():
            raise CommandError("There is nothing to craft. Say what to make, and from what.")
        if move in (TALK, CRAFT, CONTINUE):
            return None
        if move == REST:
            cures = [Wish(type="cure", name=wound.name.default) for wound in curable(tale)]
            return Proposal(changes=(Wish(type=REST), *cures[:1]))
        if move.startswith(GO) and move.removeprefix(GO) in tale.exits:
            return Proposal(changes=(Wish(type="travel", name=move.removeprefix(GO)),))
        known = [CRAFT, CONTINUE, *(option.id for option in self.moves())]
        raise CommandError(f'The move "{move}" is not open now. {did_you_mean(move, known)}')

    def _told(self, id: str, sent: tuple[str, ...], text: str) -> Told:
        if len(self._under_way) > MOST_WAITING:
            raise ConflictError("The game master has too many turns to tell. Wait for one to end.")
        return Told(id, sent, text, self.narrator.speech.joiner)

    def _start(self, turn: Told, work: Callable[[bool, Silence], None], asks: bool) -> None:
        troupe, means, earlier = self.troupe, self.troupe.theatre.means, self._under_way
        seated = bool(asks and troupe.speaker and means.seats.take(len(troupe.speaking)))
        troupe.speaking[turn.id] = turn

        def run(committed: bool) -> None:
            problem: LazziError | None = None
            try:
                # The story is told in order, and each turn is proposed on what the last has left.
                for each in earlier:
                    each.wait()
                if committed:
                    work(seated and not turn.stopped, Silence(means.master_deadline))
                self.master.warm()
            except LazziError as error:
                problem = error
            except Exception as error:  # The game goes on, even past a fault in a hook or a model.
                logging.getLogger("lazzi").warning("The turn broke off: %s", error, exc_info=True)
            if seated:
                means.seats.leave()
            troupe.speaking.pop(turn.id, None)
            if not turn.decided.done():
                turn.decided.set_exception(
                    problem or CommandError("The turn failed. Send it again.")
                )
            Mouth(turn, lambda *_: None, None).close(problem)
            troupe.memories.after_turn()

        self._save.then(
            lambda ok: threading.Thread(None, run, "lazzi turn", [ok], daemon=True).start()
        )

    def _alone(self, work: Callable[[], T]) -> T:
        if self._save.served:
            return self._save.alone(work)
        with self._lock:
            return work()

    def _edit(self, do: str, fields: dict[str, Any], name: str | None = None) -> None:
        given = {key: dict(v) if isinstance(v, Mapping) else v for key, v in fields.items()}
        try:
            asked = EDITS[do].model_validate({k: v for k, v in given.items() if v is not None})
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"]))[:100]
            raise CommandError(f'The field "{where}" is wrong. {first["msg"]}.') from None
        with self._open():
            changes = edit(self.world, self._save.state, asked)
            self._save.edit(do, asked.model_dump(exclude_defaults=True), changes, name)
            self.master.warm()

    def _with_beat(self, turn: Turn, played: Played) -> Turn:
        turn.beat = beat_of(self.narrator, played, self._save.seed)
        return turn

    def _repeated(
        self,
        id: str,
        sent: tuple[str, ...],
        text: str,
        present: Sequence[str] | None = None,
        order: Order | None = None,
    ) -> Played | None:
        played = super()._repeated(id, sent, text, present, order)
        # One that is still being decided is not in the save yet, but its id is taken.
        if played is None and id in self.troupe.speaking:
            raise taken(id)
        return played

    def _replay(self, played: Played) -> Turn:
        if not played.tale:
            return self._with_beat(super()._replay(played), played)
        if turn := self.troupe.speaking.get(played.id):
            return turn
        turn = Told(played.id, played.sent, played.text or "", self.narrator.speech.joiner)
        self.master.replay(turn, played)
        return turn

    def _retold(self, id: str, first: Played) -> Turn | None:
        if not first.tale:
            return super()._retold(id, first)
        if (first.version, first.locale) != (self.world.version, self.locale):
            return None
        told = self._told(id, ("retell", first.id), first.text or "")
        played = self._save.retell(id, first)
        told.verdict = replace(first.verdict, changes=())
        self.troupe.hush([first, *first.takes[:-1]])
        self._start(told, partial(self.master.retell, told, played), asks=True)
        return told


def game_of(theatre: Theatre, save: Save, closing: Callable[[], object] | None = None) -> Game:
    return (Campaign if theatre.narrator.world.campaign else Game)(theatre, save, closing)
