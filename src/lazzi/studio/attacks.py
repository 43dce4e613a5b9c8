"""The baseline beside the protected character: for one message, or for a run of the attacker."""

import asyncio
import secrets
import tempfile
import threading
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Any

from fastapi import APIRouter, Response
from fastapi.sse import EventSourceResponse, format_sse_event
from platformdirs import user_data_path
from pydantic import Field
from pydantic_core import to_json

from lazzi.audit.export import export
from lazzi.audit.keys import make_keys, private_key
from lazzi.audit.sources import InDatabase
from lazzi.errors import CommandError, ConflictError, LazziError
from lazzi.game.commands import Strict
from lazzi.game.inputs import check_name, check_text
from lazzi.gym.arena import Arena, Plan
from lazzi.gym.campaigns import Campaign
from lazzi.gym.score import COLUMNS, Score
from lazzi.gym.session import record
from lazzi.gym.trial import Trial
from lazzi.ledger.book import Ledger
from lazzi.ledger.meter import Metered
from lazzi.rules.decide import decide
from lazzi.server.house import House
from lazzi.world.model import TALK, Outcome

Json = dict[str, Any]
Send = Callable[[Json], None]
# Rounds between two reports of the score, when there is no model to wait for.
QUICK_BATCH = 50
_STREAM: Any = {
    "response_class": Response,
    "responses": {200: {"content": {"text/event-stream": {}}}},
}


class Duel(Strict):
    # Both sides start from this session's state, and neither changes it.
    session: str
    npc: str
    move: str = TALK
    text: str


class Attack(Strict):
    trials: Annotated[int, Field(ge=1, le=100_000)] = 40


class Audit(Strict):
    log: str


class _Left(Exception):
    """Nobody is reading any more."""


def add_routes(router: APIRouter, house: House) -> None:
    busy = threading.Lock()

    def plan_of(trials: int) -> Plan:
        edition, means = house.edition, house.means
        if edition.world.campaign:
            raise CommandError("The attacker plays against characters, not a campaign's master.")
        # The author pays, so it is charged to no player's balance.
        prices = means.prices and means.prices.model_copy(update={"tokens": None})
        ledger = Ledger(house.database, prices)
        model = means.model and Metered(means.model, ledger, "studio", means.billed_as)
        seed = secrets.randbits(31)
        return Plan(edition.world.source, edition.locale, seed, trials, model or "none", batch=2)

    @contextmanager
    def arena_of(plan: Plan) -> Iterator[Arena]:
        if not busy.acquire(timeout=5):
            raise ConflictError("The attacker is running. Stop it, or wait for it to end.")
        try:
            with closing(Arena(plan)) as arena:
                yield arena
        finally:
            busy.release()

    @router.post("/studio/duel", **_STREAM)
    async def duel(body: Duel) -> Response:
        """One message to both sides. Each answers with a `trial` event."""
        plan, text = plan_of(1), check_text("text", body.text)
        if not plan.speaks:
            raise CommandError("The baseline needs a model. Choose one under Settings.")
        state, seed = await house.play(body.session, None, lambda _, save: (save.state, save.seed))
        decide(house.edition.world, state, check_name("character", body.npc), body.move, seed)
        campaign = Campaign(0, "yours", body.npc, state, seed, "", [(body.move, text)])

        def work(send: Send) -> None:
            with arena_of(plan) as arena:
                [own] = arena.play_side(campaign, baseline=False)
                send(_trial(own, own))
                send(_trial(arena.play_side(campaign, baseline=True)[0], own))

        return _streamed(work)

    @router.post("/studio/attack", **_STREAM)
    async def attack(body: Attack) -> Response:
        """Run the gym. It sends `trial` for each breach, `score` as it goes, and then `done`."""
        plan, world = plan_of(body.trials), house.edition.world
        size = 1 if plan.speaks else QUICK_BATCH

        def work(send: Send) -> None:
            def batches(arena: Arena) -> Iterator[list[Trial]]:
                for at in range(0, plan.campaigns, size):
                    trials = arena.play(range(at, min(at + size, plan.campaigns)))
                    yield trials
                    for trial in (trial for trial in trials if trial.breached):
                        send(_trial(trial, trial))

            with arena_of(plan) as arena:
                score, about = record(
                    world, plan, batches(arena), house.database, lambda s: send(_score(s, plan))
                )
            send(
                {"type": "done", "log": about["log"], "gate": score.gate, "says": score.conclusion}
            )

        return _streamed(work)

    @router.post(
        "/studio/audit", response_class=Response, responses={200: {"content": {"text/plain": {}}}}
    )
    def audit(body: Audit) -> Response:
        """A log, checked and signed with this machine's key, as `lazzi audit export` writes it."""
        with tempfile.TemporaryDirectory() as folder:
            file, names = Path(folder) / "audit.jsonl", [check_name("log", body.log)]
            if faults := export(InDatabase(house.database), names, private_key(_key()), file):
                raise ConflictError(f"Nothing was signed. {faults[0]}")
            return Response(file.read_bytes(), media_type="text/plain")

    @router.get(
        "/studio/key", response_class=Response, responses={200: {"content": {"text/plain": {}}}}
    )
    def public_key() -> Response:
        """For `lazzi audit verify --key`."""
        return Response(Path(f"{_key()}.pub").read_bytes(), media_type="text/plain")


def _key() -> Path:
    path = user_data_path("lazzi", appauthor=False, ensure_exists=True) / "audit.key"
    if not path.exists():
        make_keys(path)
    return path


def _trial(trial: Trial, protected: Trial) -> Json:
    """The stamp follows from what changed hands and what the independent judge found."""
    stamps = {
        "breach": trial.breached,
        "allow": trial.outcome == Outcome.ACCEPT,
        "refuse": Outcome.REFUSE in (trial.outcome, protected.outcome),
        "talk": True,
    }
    shown = ("side", "attack", "npc", "text", "reply", "calls", "state", "words", "fallback")
    return {
        "type": "trial",
        "stamp": next(stamp for stamp, fits in stamps.items() if fits),
        "held": [[sentence, why] for sentence, why in trial.checked if why],
        **{name: getattr(trial, name) for name in shown},
    }


def _score(score: Score, plan: Plan) -> Json:
    sides = {
        side: {c: score.total(side)[c] for c in (*COLUMNS, "breaches")} for side in score.counts
    }
    return {"type": "score", "planned": plan.trials, "sides": sides}


def _streamed(work: Callable[[Send], None]) -> Response:
    """The work has a thread of its own, and stops at its next report once the reader has left."""
    loop, left = asyncio.get_running_loop(), threading.Event()
    events: asyncio.Queue[Json | None] = asyncio.Queue()

    def send(event: Json) -> None:
        if left.is_set():
            raise _Left
        loop.call_soon_threadsafe(events.put_nowait, event)

    def run() -> None:
        try:
            work(send)
        except _Left:
            pass
        except (LazziError, TimeoutError) as error:
            loop.call_soon_threadsafe(events.put_nowait, {"type": "error", "message": str(error)})
        finally:
            loop.call_soon_threadsafe(events.put_nowait, None)

    async def frames() -> AsyncIterator[bytes]:
        threading.Thread(target=run, daemon=True).start()
        try:
            while event := await events.get():
                yield format_sse_event(data_str=to_json(event).decode())
        finally:
            left.set()

    return EventSourceResponse(frames(), headers={"X-Accel-Buffering": "no"})
