"""`lazzi play --json`: commands in, events out."""

import base64
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Queue

from lazzi.cli.jsonl import Row, rows
from lazzi.cli.output import HungUp, emit
from lazzi.errors import CommandError, LazziError
from lazzi.game.commands import COMMANDS, Bare, Spoken, obey, speak
from lazzi.game.events import Id, closing_events, cut_short, opening_events, sentence_event
from lazzi.game.game import Game
from lazzi.game.turn import Turn
from lazzi.world.diagnostics import did_you_mean

# Commands held while a turn speaks. Past this the reader waits, and a cancel with it.
READ_AHEAD = 1000
MOST_AT_ONCE = 16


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
        command = row.parse(COMMANDS.get(str(do), Bare))
        if isinstance(command, Spoken):
            self._turn(command)
            return
        answer, barks = obey(game, str(do), command)
        emit(answer)
        self._relay(lambda: self._bark(barks), all(bark.done for bark in barks))

    def _turn(self, command: Spoken) -> None:
        with self._lock:
            cancelled = self._waiting.pop(command.key or "", False)
            turn = speak(self._game, command)
        # Not under the lock, so that a cancel can reach a game master who is still deciding.
        if cancelled and not turn.done:
            turn.cancel()
        turn.ready()
        id = turn.id if command.id is None else command.id
        for event in opening_events(turn, id, bark=False, trace=self._trace):
            emit(event)

        def words() -> None:
            self._stream(turn, id)
            self._bark(turn.barks)

        self._relay(words, command.wait and not getattr(command, "ambient", False))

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
            for event in opening_events(bark, bark.id, bark=True, trace=self._trace):
                emit(event)
            self._stream(bark, bark.id)

    def _stream(self, turn: Turn, id: Id) -> None:
        # A clip never goes out before its sentence.
        sent = threading.Semaphore(0)
        voiced = self._game.troupe.voice is not None
        sound = _in_background(lambda: self._sound(turn, id, sent)) if voiced else None
        try:
            for each in turn.segments():
                emit(sentence_event(each, id))
                if each.kind == "speech":
                    sent.release()
        except LazziError as error:
            emit(cut_short(error, id))
        if sound:
            sound.join()
        for event in closing_events(turn, id):
            emit(event)

    def _sound(self, turn: Turn, id: Id, sent: threading.Semaphore) -> None:
        seen = 0
        with suppress(LazziError):
            for index, wav in turn.audio():
                while seen <= index:
                    seen += sent.acquire()
                clip = {"sentence": index, "wav": base64.b64encode(wav).decode()}
                emit({"type": "audio", "id": id, **clip})


def _in_background(work: Callable[[], None]) -> threading.Thread:
    def run() -> None:
        # The main thread finds out by itself that the game has hung up.
        with suppress(HungUp):
            work()

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return thread
