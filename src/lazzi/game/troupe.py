"""All that turns a committed verdict into words: model, validator, openers and voice."""

import logging
import threading
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial

from lazzi.errors import LazziError, ModelError
from lazzi.game.checker import Checker
from lazzi.game.history import MOST_EXCHANGES
from lazzi.game.idle import Idle
from lazzi.game.memories import Memories
from lazzi.game.played import Past, Played
from lazzi.game.recollection import with_memories
from lazzi.game.rehearsal import PATIENCE, Rehearsal
from lazzi.game.save import Save, Telling
from lazzi.game.speaker import Silence, Speaker
from lazzi.game.stage import Setting, Stage
from lazzi.game.theatre import CAST, Theatre
from lazzi.game.turn import Mouth, Sentence, Turn
from lazzi.game.voice import Voice
from lazzi.languages.words import words
from lazzi.ledger.book import Ledger
from lazzi.ledger.meter import Metered
from lazzi.models import Priority, Request
from lazzi.models.base import Foreseeing
from lazzi.narration.guess import completed, whole_words
from lazzi.rules.verdict import Verdict
from lazzi.store.reviews import Reviews
from lazzi.world.campaign import MASTER

# Tokens written unseen while the player's hand is on the way to Enter.
WRITE_AHEAD = 32
log = logging.getLogger("lazzi")


class Troupe:
    def __init__(self, theatre: Theatre, save: Save) -> None:
        narrator, self.theatre = theatre.narrator, theatre
        self.stage = Stage(narrator, save, theatre.shelf, theatre.cues)
        self._narrator, self._save, self._means = narrator, save, theatre.means
        self.memories, self._retired = Memories(theatre, save), 0
        self._speaker: Speaker | None = None
        self._meter: Metered | None = None
        self.rehearsal: Rehearsal | None = None
        self._cast = theatre.cast
        self._focus: str | None = None
        self._drafted: tuple[Setting, Past] | None = None
        # Whom the player has been typing to since the last turn.
        self._typed_to: str | None = None
        self._paused = self._closing = False
        self._barks: dict[str, list[Turn]] = {}
        self.speaking: dict[str, Turn] = {}

    @property
    def speaker(self) -> Speaker | None:
        """None until the theatre has loaded a model whose words can be checked."""
        theatre, model, validator = self.theatre, self._means.model, self.theatre.loaded.validator
        if self._speaker is None and model and validator:
            checker = Checker(self._narrator, validator, Reviews(theatre.database, self._save.name))
            ledger = Ledger(theatre.database, self._means.prices)
            self._meter = Metered(model, ledger, self._save.name, self._means.billed_as)
            self._speaker = Speaker(self.stage, self._meter, checker, self._means.deadline)
            self.rehearsal = Rehearsal(self.stage, self._speaker, theatre.failures)
        return self._speaker

    @property
    def idle(self) -> Idle | None:
        return self.theatre.idle

    @property
    def voice(self) -> Voice | None:
        return self.theatre.loaded.voice

    def prime(self) -> None:
        """Get the model ready for the first turn."""
        narrator = self._narrator
        if self.speaker and self.speaker.model.local:
            # Read before the game is ready, or on a slow machine the first turn would time out.
            with suppress(ModelError, TimeoutError):
                self.read_prompt(next(iter(narrator.world.characters)))
        self.stir()
        if self.speaker and (self._save.fold.remembers or self._save.fold.depth > MOST_EXCHANGES):
            self.memories.stir()
        # The model reads the latest first.
        for npc in reversed(self._cast):
            self.warm(npc, Priority.AMBIENT)

    def attend(self, npc: str) -> None:
        """The player is looking at this character."""
        self._focus = npc
        if self.speaker:
            self.theatre.lorebook.prepare(npc)
        if npc != MASTER or not self._narrator.world.campaign:
            self._cast = (npc, *(other for other in self._cast if other != npc))[:CAST]
        self.stir()

    @property
    def near(self) -> tuple[str, ...]:
        """Those whom the player saw last, first."""
        return self._cast

    def hush(self, turns: Iterable[Played]) -> None:
        for played in turns:
            if turn := self.speaking.get(played.id):
                turn.cancel()

    def stir(self) -> None:
        if self.idle and self.speaker:
            self.idle.stir(self._cast, self.rehearsal)

    def pause(self, paused: bool) -> None:
        self._paused = paused
        if self.idle:
            self.idle.pause(paused)

    def warm(self, npc: str, priority: Priority) -> None:
        """Have the model read all of this character's next prompt that is known already."""
        if npc == MASTER and self._narrator.world.campaign:
            return
        if self.speaker and not (self._paused and priority is not Priority.FOCUS):
            self.read_ahead(replace(self.stage.idle_request(npc), priority=priority))

    def read_ahead(self, request: Request) -> None:
        model = self._means.model
        if model and not self._means.seats.full:
            self._save.then(lambda committed: model.warm(request) if committed else None)

    def read_prompt(self, npc: str) -> None:
        """Like `warm`, but it waits. Raises ModelError or TimeoutError."""
        if self.speaker:
            reply = self.speaker.model.start(replace(self.stage.idle_request(npc), max_tokens=1))
            while reply.read(PATIENCE) is not None:
                pass

    def rewarm(self) -> None:
        """The state changed, and the blackboard in the prompt with it."""
        self.stir()
        if self._focus:
            self.warm(self._focus, Priority.AMBIENT)

    def guess(self, npc: str, text: str) -> str:
        """The text with its last word finished, if a local model would read it ahead."""
        if not (self.speaker and self.speaker.model.local):
            return text
        narrator, state = self._narrator, self._save.state
        said = (line for played in self._save.past(npc).recent[-2:] for line in played.sentences)
        at_hand = words(
            " ".join([narrator.portrait(npc), narrator.known(npc, state, state), *said])
        )
        model, lane = self._means.model, self.stage.lane(npc)
        before = whole_words(text.rpartition(" ")[0] + " ", narrator.speech)
        likely = model.foreseen(lane, before) if isinstance(model, Foreseeing) else None
        whole = completed(text, narrator.locale[:2], at_hand, likely or {}, narrator.cast_names)
        return whole if whole == text or narrator.is_open(whole, state) else text

    def draft(self, telling: Telling) -> None:
        narrator, save, npc = self._narrator, self._save, telling.verdict.npc
        self.attend(npc)
        if self.speaker is None or npc in self._talking():
            return
        # Until the move is made, what it would unseal stays out of every prompt.
        if narrator.unseals(telling.verdict, save.state) or telling.worded.wording.verbatim:
            self.warm(npc, Priority.FOCUS)
            return
        past, model, self._typed_to = save.past(npc), self.speaker.model, npc
        setting = self.stage.set(telling.worded, save.state, telling.text, past)
        if model.local and (self._remembers(setting, past) or self.theatre.lorebook.is_large(npc)):
            # Aside, since it runs the encoder and may not read the store inside a server's batch.
            self._drafted, aside = (setting, past), self._means.indexer.soon
            save.then(lambda committed: aside(self._draft_recalling) if committed else None)
        else:
            self.read_ahead(self._draft_of(setting))

    def _draft_of(self, setting: Setting) -> Request:
        begun = () if self._prefers_own(setting) else setting.openers[:1]
        request = self.stage.request(setting, begun, Priority.FOCUS)
        # After a space the line goes on, so the time is better spent on guessing how.
        typed = whole_words(setting.scene.player_text, self._narrator.speech)
        if typed and isinstance(self._means.model, Foreseeing):
            return replace(request, typed=typed)
        return replace(request, write_ahead=WRITE_AHEAD)

    def _prefers_own(self, setting: Setting) -> bool:
        """The model's own first sentence answers better. But an opener's audio is ready."""
        return setting.loose and bool(self.speaker and self.speaker.model.local) and not self.voice

    def _draft_recalling(self) -> None:
        with self.memories.working:
            if not (drafted := self._drafted) or self._closing:
                return
            request = self._draft_of(self._recalling(*drafted))
        # The game may have sealed lore again meanwhile.
        sealed = self._narrator.opens(self._save.state, drafted[0].scene.state)
        if self.speaker and drafted is self._drafted and not (sealed or self._means.seats.full):
            self.speaker.model.warm(request)

    def begin(
        self, played: Played, worded: Verdict, ambient: bool, after: Turn | None = None
    ) -> Turn:
        """Start on the words of a new turn, once those of `after` are at an end."""
        mouth, npc = self.mouth(played), played.verdict.npc
        past = self._save.past(npc, played.place)
        self.stage.recent.append(played)
        typed, self._typed_to, self._drafted = self._typed_to == npc, None, None
        # A model with too much to say gets no more: an authored line is spoken at once.
        if self.speaker is None or not self._means.seats.take(len(self.speaking)):
            self._finish(mouth, played, worded, past)
            return mouth.turn
        barks = [bark for bark in self._barks.pop(npc, ()) if not bark.done]
        if ambient:
            self._barks[npc] = [*barks, mouth.turn]
        else:
            for bark in barks:
                bark.cancel()
        talking = self._talking()
        # Of several conversations at once, the one the player is looking at goes first.
        behind = ambient or (self._focus != npc and self._focus in talking)
        self.speaking[played.id] = mouth.turn
        if behind:
            self.stir()
        else:
            self.attend(npc)
        priority = Priority.AMBIENT if behind else Priority.FOCUS
        # In company, one speaks at a time.
        earlier = [after, *(talking.get(each) for each in (npc, *played.present * (not ambient)))]
        work = (mouth, played, worded, past, priority, [turn for turn in earlier if turn], typed)

        def start(committed: bool) -> None:
            if committed:
                threading.Thread(None, self._speak, "lazzi turn", work, daemon=True).start()
                return
            self.speaking.pop(played.id, None)
            self._means.seats.leave()
            mouth.close()

        self._save.then(start)
        return mouth.turn

    def replay(self, played: Played, worded: Verdict | None) -> Turn:
        """The same words again, finished by an authored line if a crash cut them short."""
        if turn := self.speaking.get(played.id):
            return turn
        mouth = self.mouth(played)
        mouth.show(played.segments)
        if played.done:
            mouth.close()
        else:
            self._finish(mouth, played, worded, Past())
        return mouth.turn

    def close(self) -> None:
        self._closing = True
        self.memories.close()
        turns = list(self.speaking.values())
        for turn in turns:
            turn.cancel()
        for turn in turns:
            turn.wait()
        if self._meter:
            self._meter.close()

    def _talking(self) -> dict[str, Turn]:
        """Each character's last turn that is still being worded."""
        return {turn.verdict.npc: turn for turn in list(self.speaking.values())}

    def mouth(self, played: Played, turn: Turn | None = None) -> Mouth:
        verdict, joiner = played.verdict, self._narrator.speech.joiner
        # Told again, a turn has nothing more for the game to apply.
        verdict = replace(verdict, changes=()) if played.of else verdict
        turn = turn or Turn(played.id, verdict, played.suggest, played.offered, joiner)
        if self._save.served and not played.done:
            turn.workings.mark("verdict")
            self.theatre.notebook.keep(self._save.name, played.id, turn.workings)
        voiced = self.voice if verdict.npc in self._narrator.world.characters else None
        voice = partial(voiced.say, verdict.npc) if voiced else None
        return Mouth(turn, partial(self._save.spoke, played.id), voice)

    def _speak(
        self,
        mouth: Mouth,
        played: Played,
        worded: Verdict,
        past: Past,
        priority: Priority,
        earlier: list[Turn],
        typed: bool,
    ) -> None:
        whole, silence = False, Silence(self._means.deadline)
        # Let the caller report the verdict before this thread takes the interpreter.
        time.sleep(0.001)
        try:
            # One character says one thing at a time.
            while not mouth.turn.cancelled and not all(turn.wait(0.02) for turn in earlier):
                pass
            # Behind a model that has stalled, each turn must not wait out a deadline of its own.
            if self.speaker and not self.speaker.stalled:
                silence.broken()
            # If the game has sealed lore again meanwhile, only an authored line is safe.
            sealed = self._narrator.opens(
                self._save.state, played.before.after(played.verdict.changes)
            )
            if self.speaker and not (mouth.turn.cancelled or sealed or worded.wording.verbatim):
                setting = self._setting(played, worded, past)
                if not played.of:
                    played.told = replace(setting.brief, history=())
                move, drafted = played.verdict.move, typed and self._prefers_own(setting)
                whole = self.speaker.speak(mouth, setting, move, priority, silence, drafted)
        except Exception as error:  # The game goes on, even past a fault in a hook or a model.
            log.warning("The reply broke off: %s", error, exc_info=log.isEnabledFor(logging.DEBUG))
        self._means.seats.leave()
        self._finish(mouth, played, worded, past, whole)
        self.memories.after_turn()
        # The model reads the latest first.
        for npc in (*played.present[:CAST], played.verdict.npc):
            if npc not in self._talking():
                self.warm(npc, Priority.AMBIENT if npc == played.verdict.npc else Priority.IDLE)

    def _setting(self, played: Played, worded: Verdict, past: Past) -> Setting:
        text, takes = played.text or "", played.earlier_takes
        setting = self.stage.set(worded, played.before, text, past, takes)
        setting = self._recalling(setting, past, played)
        if self._retired == self.memories.retired:
            return setting
        self._retired = self.memories.retired
        self.stage.histories.clear()
        return self._setting(played, worded, past)

    def _remembers(self, setting: Setting, past: Past) -> bool:
        """Until there is more to know than the prompt holds, memory is not even loaded."""
        return past.count > len(setting.brief.history) or bool(self._save.fold.remembers)

    def _recalling(self, setting: Setting, past: Past, played: Played | None = None) -> Setting:
        """With the lore and the memories that the player's words bring to mind."""
        scene, model = setting.scene, self._means.model
        if lore := self.theatre.lorebook.nearest(scene.verdict.npc, scene.player_text, scene.state):
            after = scene.state.after((played or scene).verdict.changes)
            recalled = " ".join(note.text for note in lore if note.visible(after))
            setting = replace(setting, brief=replace(setting.brief, recalled=recalled))
        if not self._remembers(setting, past):
            return setting
        own, local = (played.of or played).id if played else "", bool(model and model.local)
        return with_memories(setting, self.memories, self._narrator.speech, past, own, local)

    def _finish(
        self,
        mouth: Mouth,
        played: Played,
        worded: Verdict | None,
        past: Past,
        whole: bool = False,
    ) -> None:
        """`worded` is None if the world has changed since the turn, and its lines with it."""
        wordings, speech, said = self._narrator.wordings, self._narrator.speech, mouth.said
        after, problem = played.before.after(played.verdict.changes), None
        lines: Sequence[str] = ()
        try:
            if worded is None:
                lines = (speech.closers if said else speech.lines)[played.verdict.outcome][:1]
            elif not whole or not wordings.complete(worded, after, said):
                replies = [*(each.words for each in past.recent[-8:]), *played.earlier_takes]
                heard = [speech.joiner.join([s.written for s in reply]) for reply in replies]
                seed = self.stage.seed(worded.npc, past.count)
                lines = wordings.authored(worded, after, said, heard, seed)
            emotion = wordings.emotion(worded) if worded else "neutral"
            # A turn cut short by closing stays open, so that sending it again finishes it.
            mouth.say([Sentence.of(x, "authored", emotion) for x in lines], done=not self._closing)
        except LazziError as error:
            problem = error
        finally:
            self.speaking.pop(played.id, None)
            self.stir()
            mouth.close(problem)
