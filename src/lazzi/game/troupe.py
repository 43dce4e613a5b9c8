"""All that turns a committed verdict into words: model, validator, openers and voice."""

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import partial
from typing import TypeVar

from lazzi.errors import LazziError
from lazzi.game.checker import Checker
from lazzi.game.rehearsal import Idle, Rehearsal
from lazzi.game.save import Played, Save
from lazzi.game.shelf import Shelf
from lazzi.game.speaker import Speaker
from lazzi.game.stage import Stage
from lazzi.game.turn import Mouth, Sentence, Turn
from lazzi.game.voice import Voice
from lazzi.models import Model, Priority
from lazzi.models.speech import Speech
from lazzi.narration.brief import Narrator
from lazzi.rules.verdict import Verdict
from lazzi.store.reviews import Reviews
from lazzi.validation import Validator

# Characters kept warm and rehearsed: all of a small cast, or else those met last.
CAST = 6
# Tokens written unseen while the player's hand is on the way to Enter.
WRITE_AHEAD = 32
log = logging.getLogger("lazzi")
T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Means:
    """What a game was given to speak with."""

    model: Model | None = None
    # Names the model in the cache of openers; with no name they are not kept on disk.
    name: str = ""
    speech: Speech | None = None
    deadline: float = 10
    # None: only if the model is local.
    rehearse: bool | None = None
    content_hook: Callable[[str], str | None] | None = None


class Troupe:
    def __init__(self, narrator: Narrator, save: Save, reviews: Reviews, means: Means) -> None:
        world = narrator.world
        shelf = Shelf(means.name) if world.openers and means.model else None
        self.stage = Stage(narrator, save, shelf)
        self.notices: list[str] = []
        self.speaker: Speaker | None = None
        self.idle: Idle | None = None
        self.voice: Voice | None = None
        self._narrator, self._save, self._reviews, self._means = narrator, save, reviews, means
        self._cast = tuple(world.characters) if len(world.characters) <= CAST else ()
        self._focus: str | None = None
        self._paused = False
        self.speaking: dict[str, Turn] = {}

    def load(self) -> None:
        """Whatever cannot load is reported and done without."""
        means, narrator, model = self._means, self._narrator, self._means.model
        checking = _meanwhile(self._load_checker) if model else None
        voicing = _meanwhile(self._load_voice) if means.speech else None
        if model and checking:
            # A server that is down may come back.
            usable = self._tried(model.load, "Authored lines are spoken.") or not model.local
            if self._tried(checking.result, "Authored lines are spoken.") and usable:
                self.speaker = Speaker(self.stage, model, checking.result(), means.deadline)
            else:
                model.close()
        if voicing and self._tried(voicing.result, "The game goes on without sound."):
            self.voice = voicing.result()
        if self.speaker and model:
            if narrator.world.openers and (
                model.local if means.rehearse is None else means.rehearse
            ):
                rehearsal = Rehearsal(self.stage, self.speaker)
                self.idle = Idle(self.stage, rehearsal, self.voice, lambda: bool(self.speaking))
            self.stir()
            for npc in reversed(self._cast):
                self.warm(npc, Priority.AMBIENT)

    def attend(self, npc: str) -> None:
        """The player is looking at this character."""
        self._focus = npc
        self._cast = (npc, *(other for other in self._cast if other != npc))[:CAST]
        self.stir()

    def stir(self) -> None:
        if self.idle:
            self.idle.stir(self._cast)

    def pause(self, paused: bool) -> None:
        self._paused = paused
        if self.idle:
            self.idle.pause(paused)

    def warm(self, npc: str, priority: Priority) -> None:
        """Have the model read all of this character's next prompt that is known already."""
        if self.speaker and not (self._paused and priority is not Priority.FOCUS):
            self.speaker.model.warm(replace(self.stage.idle_request(npc), priority=priority))

    def rewarm(self) -> None:
        """The state changed, and the blackboard in the prompt with it."""
        self.stir()
        if self._focus:
            self.warm(self._focus, Priority.AMBIENT)

    def draft(self, verdict: Verdict, text: str) -> None:
        narrator, save, npc = self._narrator, self._save, verdict.npc
        self.attend(npc)
        if self.speaker is None or npc in self._talking():
            return
        # Until the move is made, what it would unseal stays out of every prompt.
        if narrator.unseals(verdict, save.state):
            self.warm(npc, Priority.FOCUS)
            return
        worded = narrator.to_word(verdict, save.state, text)
        setting = self.stage.set(worded, save.state, text, save.talks.get(npc, ()))
        request = self.stage.request(setting, setting.openers[:1], Priority.FOCUS)
        self.speaker.model.warm(replace(request, write_ahead=WRITE_AHEAD))

    def begin(self, played: Played, worded: Verdict, ambient: bool) -> Turn:
        """Start on the words of a new turn."""
        mouth, npc = self._mouth(played), played.verdict.npc
        past = self._save.talks[npc][:-1]
        self.stage.recent.append(played)
        if self.speaker is None:
            self._finish(mouth, played, worded, past)
            return mouth.turn
        talking = self._talking()
        # Of several conversations at once, the one the player is looking at goes first.
        behind = ambient or (self._focus != npc and self._focus in talking)
        self.speaking[played.id] = mouth.turn
        if behind:
            self.stir()
        else:
            self.attend(npc)
        priority = Priority.AMBIENT if behind else Priority.FOCUS
        work = (mouth, played, worded, past, priority, talking.get(npc))
        threading.Thread(target=self._speak, args=work, name="lazzi turn", daemon=True).start()
        return mouth.turn

    def replay(self, played: Played, worded: Verdict | None) -> Turn:
        """The same words again, finished by an authored line if a crash cut them short."""
        if turn := self.speaking.get(played.id):
            return turn
        mouth = self._mouth(played)
        mouth.show(played.sentences)
        if played.done:
            mouth.close()
        else:
            self._finish(mouth, played, worded, ())
        return mouth.turn

    def close(self) -> None:
        if self.idle:
            self.idle.close()
        turns = list(self.speaking.values())
        for turn in turns:
            turn.cancel()
        for turn in turns:
            turn.wait()
        if self._means.model:
            self._means.model.close()
        if self.voice:
            self.voice.close()
        elif self._means.speech:
            self._means.speech.close()

    def _talking(self) -> dict[str, Turn]:
        """Each character's last turn that is still being worded."""
        return {turn.verdict.npc: turn for turn in list(self.speaking.values())}

    def _mouth(self, played: Played) -> Mouth:
        verdict, joiner = played.verdict, self._narrator.speech.joiner
        turn = Turn(played.id, verdict, played.suggest, played.offered, joiner)
        voiced = self.voice if verdict.npc in self._narrator.world.characters else None
        voice = partial(voiced.say, verdict.npc) if voiced else None
        return Mouth(turn, partial(self._save.say, played), voice)

    def _speak(
        self,
        mouth: Mouth,
        played: Played,
        worded: Verdict,
        past: Sequence[Played],
        priority: Priority,
        earlier: Turn | None,
    ) -> None:
        whole = False
        try:
            # One character says one thing at a time.
            if earlier:
                earlier.wait()
            if self.speaker and not mouth.turn.cancelled:
                setting = self.stage.set(worded, played.before, played.text or "", past)
                played.directive = setting.brief.directive
                whole = self.speaker.speak(mouth, setting, played.verdict.move, priority)
        except Exception as error:  # The game goes on, even past a fault in a hook or a model.
            log.warning("The reply broke off: %s", error, exc_info=log.isEnabledFor(logging.DEBUG))
        self._finish(mouth, played, worded, past, whole)
        if played.verdict.npc not in self._talking():
            self.warm(played.verdict.npc, Priority.AMBIENT)

    def _finish(
        self,
        mouth: Mouth,
        played: Played,
        worded: Verdict | None,
        past: Sequence[Played],
        whole: bool = False,
    ) -> None:
        """`worded` is None if the world has changed since the turn, and its lines with it."""
        wordings, speech, said = self._narrator.wordings, self._narrator.speech, mouth.said
        after, lines, problem = played.before.after(played.verdict.changes), [], None
        try:
            if worded is None:
                lines = (speech.closers if said else speech.lines)[played.verdict.outcome][:1]
            elif not whole or not wordings.mentions(worded, after, said):
                heard = [speech.joiner.join(each.sentences) for each in past[-8:]]
                seed = self.stage.seed(worded.npc, len(past))
                lines = wordings.authored(worded, after, said, heard, seed)
            mouth.say([Sentence(line) for line in lines], done=True)
        except LazziError as error:
            problem = error
        finally:
            self.speaking.pop(played.id, None)
            self.stir()
            mouth.close(problem)

    def _load_checker(self) -> Checker:
        narrator = self._narrator
        validator = Validator(
            narrator.world, narrator.locale, content_hook=self._means.content_hook
        )
        validator.load()
        return Checker(narrator, validator, self._reviews)

    def _load_voice(self) -> Voice:
        means, narrator = self._means, self._narrator
        assert means.speech
        ahead = means.speech.local or bool(means.rehearse)
        voice = Voice(means.speech, narrator.world, narrator.locale, ahead)
        voice.load(self._cast)
        return voice

    def _tried(self, load: Callable[[], object], otherwise: str) -> bool:
        try:
            load()
        except LazziError as error:
            self.notices.append(f"{error} {otherwise}")
            log.warning("%s", self.notices[-1])
            return False
        return True


def _meanwhile(work: Callable[[], T]) -> Future[T]:
    """Not an executor, whose threads would keep Ctrl-C waiting for a download to end."""
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return future
