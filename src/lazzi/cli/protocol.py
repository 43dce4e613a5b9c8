"""`lazzi play --json`: commands in, events out."""

import base64
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import asdict
from queue import Queue
from typing import Annotated, Any

from pydantic import Field

from lazzi.cli.jsonl import Row, Strict, rows
from lazzi.cli.output import HungUp, emit
from lazzi.errors import CommandError, LazziError
from lazzi.game.game import Game
from lazzi.game.turn import Turn
from lazzi.game.view import describe
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import TALK

# Commands held while a turn speaks. Past this the reader waits, and a cancel with it.
READ_AHEAD = 1000
MOST_AT_ONCE = 16


class Bare(Strict):
    do: str
    id: str | int | None = None


class Near(Bare):
    npc: str


class Draft(Near):
    move: str = TALK
    text: str = ""
    outcome: str | None = None
    intent: str = ""


class Spoken(Bare):
    """A command that is answered with a verdict and its words."""

    wait: bool = True


class Company(Bare):
    present: Annotated[list[str], Field(max_length=1000)] | None = None


class Play(Near, Spoken, Company):
    move: str = TALK
    text: str = ""
    ambient: bool = False


class Say(Near, Spoken, Company):
    outcome: str
    intent: str = ""
    text: str = ""
    lines: list[str] | str = Field(default_factory=list)
    emotion: str | None = None
    ambient: bool = False


class Retell(Spoken):
    of: str | int | None = None


class Heard(Near, Company):
    line: str = ""
    text: str = ""


class Event(Company):
    name: str


class Cancel(Bare):
    id: str | int


class Set(Bare):
    gold: int | None = None
    items: Annotated[list[str], Field(max_length=100_000)] | None = None
    vars: dict[str, Any] | None = None
    stats: dict[str, int] | None = None
    prices: dict[str, dict[str, int]] | None = None
    name: str | None = None
    gender: str | None = None


COMMANDS: dict[str, type[Bare]] = {
    "turn": Play,
    "say": Say,
    "retell": Retell,
    "heard": Heard,
    "draft": Draft,
    "approach": Near,
    "moves": Near,
    "event": Event,
    "set": Set,
    "cancel": Cancel,
    **dict.fromkeys(("undo", "state", "pause", "resume"), Bare),
}


class Protocol:
    def __init__(self, game: Game, trace: bool) -> None:
        self._game, self._trace = game, trace
        self._queue: Queue[Row | None] = Queue(READ_AHEAD)
        # Turns read but not yet begun, and whether each has been cancelled meanwhile.
        self._waiting: dict[str, bool] = {}
        self._lock = threading.Lock()
        self._streams: list[threading.Thread] = []

    def run(self) -> None:
        game = self._game
        notices = {"notices": game.notices} if game.notices else {}
        emit({"type": "ready", "save": game.save, **notices})
        threading.Thread(target=self._read, daemon=True).start()
        while row := self._queue.get():
            try:
                self._obey(row)
            except LazziError as error:
                emit({"type": "error", **row.id, "message": str(error)})
        for stream in self._streams:
            stream.join()

    def _read(self) -> None:
        try:
            for row in rows():
                do, id = row.fields.get("do"), str(row.id.get("id", ""))
                with self._lock, suppress(LazziError):
                    if do in ("turn", "say", "retell"):
                        self._waiting.setdefault(id, False)
                    elif do == "cancel" and id:
                        if id in self._waiting:
                            self._waiting[id] = True
                        self._game.cancel(id)
                self._queue.put(row)
        finally:
            self._queue.put(None)

    def _obey(self, row: Row) -> None:
        game, do = self._game, row.fields.get("do")
        if not row.problem and not (isinstance(do, str) and do in COMMANDS):
            name = str(do)[:100]
            what = 'The field "do" is missing.' if do is None else f'There is no command "{name}".'
            raise CommandError(f"{what} {did_you_mean(name, COMMANDS)}")
        command, answer = row.parse(COMMANDS.get(str(do), Bare)), dict[str, Any](type="ok")
        barks: list[Turn] = []
        match command:
            case Spoken():
                self._turn(command)
                return
            case Heard():
                game.heard(**_arguments(command), id=_text(command.id))
            case Draft():
                game.draft(**_arguments(command))
            case Near(do="approach"):
                barks = game.approach(command.npc)
            case Near():
                answer = {"type": "moves", "moves": [asdict(m) for m in game.moves(command.npc)]}
            case Event():
                happening = game.event(**_arguments(command))
                barks = happening.barks
                answer |= {"changes": describe(happening)} if happening.emitted else {}
            case Set():
                game.set(**_arguments(command))
            case Cancel():
                game.cancel(str(command.id))
            case Bare(do="state"):
                answer = {"type": "state", **asdict(game.state)}
            case _:
                {"undo": game.undo, "pause": game.pause, "resume": game.resume}[command.do]()
        emit(answer | ({"barks": [bark.id for bark in barks]} if barks else {}))
        self._relay(lambda: self._bark(barks), all(bark.done for bark in barks))

    def _turn(self, command: Spoken) -> None:
        game, id, arguments = self._game, _text(command.id), _arguments(command)
        with self._lock:
            cancelled = self._waiting.pop(id or "", False)
            if isinstance(command, Retell):
                turn = game.retell(_text(command.of), id=id)
            else:
                turn = (game.say if isinstance(command, Say) else game.turn)(**arguments, id=id)
            if cancelled and not turn.done:
                turn.cancel()
        tag = {"id": turn.id if id is None else command.id}
        self._verdict(turn, tag)

        def words() -> None:
            self._stream(turn, tag)
            self._bark(turn.barks)

        self._relay(words, command.wait and not arguments.get("ambient"))

    def _relay(self, work: Callable[[], None], wait: bool) -> None:
        if wait:
            work()
            return
        self._streams = [stream for stream in self._streams if stream.is_alive()]
        self._streams.append(_in_background(work))
        if len(self._streams) > MOST_AT_ONCE:
            self._streams[0].join()

    def _bark(self, barks: list[Turn]) -> None:
        for bark in barks:
            self._verdict(bark, {"id": bark.id, "bark": True})
            self._stream(bark, {"id": bark.id})

    def _verdict(self, turn: Turn, tag: dict[str, Any]) -> None:
        verdict = turn.verdict
        shown = {"outcome": verdict.outcome, "changes": describe(verdict.changes)}
        more: dict[str, Any] = {"npc": verdict.npc, "move": verdict.move}
        more |= {"roll": asdict(verdict.roll)} if verdict.roll else {}
        more |= {"barks": [bark.id for bark in turn.barks]} if turn.barks else {}
        more |= {"trace": verdict.explain().splitlines()} if self._trace else {}
        emit({"type": "verdict", **tag, **shown, **more})

    def _stream(self, turn: Turn, tag: dict[str, Any]) -> None:
        # A clip never goes out before its sentence.
        sent = threading.Semaphore(0)
        voiced = self._game.troupe.voice is not None
        sound = _in_background(lambda: self._sound(turn, tag, sent)) if voiced else None
        try:
            for each in turn.segments():
                kind = "action" if each.kind == "action" else "sentence"
                tags = {"emotion": each.emotion} | ({"line": each.line} if each.line else {})
                emit({"type": kind, **tag, "text": each, "source": each.source, **tags})
                if kind == "sentence":
                    sent.release()
        except LazziError as error:
            emit(
                {
                    "type": "error",
                    **tag,
                    "message": f"The verdict stands, but no more can be said. {error}",
                }
            )
        if sound:
            sound.join()
        if turn.suggest:
            emit({"type": "suggest", **tag, "move": turn.suggest, "offered": turn.offered})
        emit({"type": "done", **tag})

    def _sound(self, turn: Turn, tag: dict[str, Any], sent: threading.Semaphore) -> None:
        seen = 0
        with suppress(LazziError):
            for index, wav in turn.audio():
                while seen <= index:
                    seen += sent.acquire()
                clip = {"sentence": index, "wav": base64.b64encode(wav).decode()}
                emit({"type": "audio", **tag, **clip})


def _arguments(command: Bare) -> dict[str, Any]:
    return command.model_dump(exclude={"do", "id", "wait"})


def _text(id: str | int | None) -> str | None:
    return None if id is None else str(id)


def _in_background(work: Callable[[], None]) -> threading.Thread:
    def run() -> None:
        # The main thread finds out by itself that the game has hung up.
        with suppress(HungUp):
            work()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
