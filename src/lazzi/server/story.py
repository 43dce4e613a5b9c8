"""A session's past turns, a page at a time, as the events that they were sent as."""

from asyncio import to_thread
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Query, Request

from lazzi.game.campaign.beat import beat_of
from lazzi.game.events import OfTurn, closing_events, opening_events, sentence_event
from lazzi.game.game import Game
from lazzi.game.played import Played
from lazzi.game.turn import Turn
from lazzi.server.house import House
from lazzi.server.player import shown
from lazzi.world.campaigns import phrases
from lazzi.world.model import TALK, Transfer


@dataclass(frozen=True, slots=True)
class Logged:
    id: str
    # What the player typed, and the label of the move that they picked.
    text: str
    label: str
    done: bool
    events: list[OfTurn]


@dataclass(frozen=True, slots=True)
class Page:
    """Give `start` as `before` for the page before this one. At 0 there is none."""

    start: int
    turns: list[Logged]
    # The names of the items that changed hands.
    items: dict[str, str]


def telling(house: House) -> APIRouter:
    router = APIRouter(prefix="/sessions/{session}", tags=["player"])

    @router.get("/log")
    async def log(
        request: Request,
        session: str,
        before: Annotated[int | None, Query(ge=0, lt=2**31)] = None,
        limit: Annotated[int, Query(ge=1, le=200)] = 40,
    ) -> Page:
        """The turns of the last `limit` steps, as last told, without those that were undone."""
        player = request.state.player
        game, seed = await house.play(session, player, lambda game, save: (game, save.seed))

        def page() -> Page:
            start, turns = game.troupe.memories.turns(before, limit)
            logged = [_logged(game, played, seed, player is not None) for played in turns]
            changes = (change for played in turns for change in played.verdict.changes)
            moved = {
                c.thing
                for c in changes
                if isinstance(c, Transfer) and "player" in (c.source, c.target)
            }
            items = game.world.items
            return Page(
                start, logged, {i: items[i].name.get(game.locale) for i in moved if i in items}
            )

        return await to_thread(page)

    return router


def _logged(game: Game, played: Played, seed: int, is_player: bool) -> Logged:
    id, bark = played.id, played.sent[0] == "bark"
    turn = Turn(id, played.verdict, played.suggest, played.offered, "")
    turn.beat = beat_of(game.narrator, played, seed) if game.world.campaign else None
    events = [*opening_events(turn, id, bark=bark, trace=False)]
    events += (sentence_event(segment, id) for segment in played.words)
    events += closing_events(turn, id) if played.done else ()
    events = [shown(game.world, event) for event in events] if is_player else events
    return Logged(
        id, played.text or "", "" if bark else _label(game, turn, played), played.done, events
    )


def _label(game: Game, turn: Turn, played: Played) -> str:
    verdict = played.verdict
    speaker = game.world.characters.get(verdict.npc)
    if played.sent[-1] == TALK:
        return ""
    if speaker and verdict.move in speaker.moves:
        return game.narrator.wordings.label(verdict.npc, speaker.moves[verdict.move], played.before)
    label: str = phrases(game.locale)["moves"].get(verdict.move.partition(":")[0], "")
    places = (deed.name for deed in (turn.beat.deeds if turn.beat else ()) if deed.kind == "travel")
    return label.replace("{name}", next(places, ""))
