"""One turn of a game master: ask, bound and commit, and only then tell."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, replace
from typing import Any

from lazzi.errors import ModelError
from lazzi.game.campaign.asking import Asking
from lazzi.game.campaign.beat import Beat, beat_of
from lazzi.game.campaign.told import Told
from lazzi.game.game import taken
from lazzi.game.played import Played
from lazzi.game.speaker import LONGEST_SENTENCE, Silence
from lazzi.game.troupe import Troupe
from lazzi.game.turn import Mouth, Sentence
from lazzi.ledger.meter import refund
from lazzi.models import Priority, Request
from lazzi.narration.campaign import lines
from lazzi.narration.campaign.kinds import aim_of
from lazzi.narration.campaign.prompt import Prompter, style_of
from lazzi.narration.campaign.reading import BadReply, Reading
from lazzi.narration.sentences import action_in, cut, plain
from lazzi.narration.wording import alike
from lazzi.rules.campaign import land
from lazzi.rules.campaign.dispose import LAPSE, check_alive, dispose, lapse
from lazzi.rules.campaign.draft import Draft
from lazzi.rules.campaign.proposal import Proposal, Wish
from lazzi.rules.campaign.tale import Tale
from lazzi.validation import Scene
from lazzi.world.model import TALK

# Names that the rules only look up, and so never show.
_LOOKED_UP = ("stat", "gold", "lose", "cure", "rest")


class Master:
    def __init__(self, troupe: Troupe, alone: Callable[[Callable[[], Any]], Any]) -> None:
        """`alone` does some work while no other command runs."""
        self._troupe, self._alone = troupe, alone
        self._narrator, self._save = troupe.stage.narrator, troupe.stage.save
        model = troupe.theatre.means.model
        self._local = bool(model and model.local)
        self.prompter = Prompter(self._narrator, self._local)
        self.asking = Asking(troupe, self.prompter, self._local)

    @property
    def text_limit(self) -> int:
        limit = Tale(self._narrator.world, self._save.state).campaign.text_limit
        return limit.server if self._save.served else limit.solo

    def warm(self, move: str = TALK, text: str = "", priority: Priority = Priority.AMBIENT) -> None:
        if self._troupe.speaker and self._local:
            request = self.asking.turn(move, text, self._save.state).request
            self._troupe.read_ahead(replace(request, schema="", priority=priority))

    def play(self, turn: Told, fixed: Proposal | None, seated: bool, silence: Silence) -> None:
        """`fixed` is a proposal from the menu, for which no model is asked."""
        check_alive(self._narrator.world, self._save.state)
        fixed = fixed or (self._first_step(turn) if seated and self._local else None)
        for attempt in range(2 if seated and not fixed else 0):
            ask = self.asking.turn(turn.sent[-1], turn.typed, self._save.state, recall=True)
            request = replace(ask.request, seed=ask.request.seed + attempt)
            with self._reading(turn, request, silence) as reading:
                try:
                    proposal = self._screened(turn, reading.proposal(), ask.scene)
                except (ModelError, TimeoutError) as error:
                    self._report(turn, error)
                    if isinstance(error, BadReply) and not turn.stopped:
                        continue
                    break
                if mouth := self._commit(turn, proposal):
                    silence.broken()
                    self._tell(turn, mouth, reading, ask.scene, silence)
                return
        if mouth := self._commit(turn, fixed):
            self._finish(mouth, whole=False)

    def _first_step(self, turn: Told) -> Proposal | None:
        """Towards a far place. Asked about it, a small model tells of arriving there."""
        aim = aim_of(
            Tale(self._narrator.world, self._save.state), turn.typed, self._narrator.locale
        )
        if aim.step and aim.stops_short and turn.sent[-1] == TALK:
            return Proposal(changes=(Wish(type="travel", name=aim.step),))
        return None

    def retell(self, turn: Told, played: Played, seated: bool, silence: Silence) -> None:
        mouth, whole = self._decided(turn, played), False
        if seated and played.verdict.rule != LAPSE:
            ask = self.asking.again(played, played.earlier_takes[0] or self._plain(mouth))
            with self._reading(turn, ask.request, silence) as reading:
                whole = self._narrate(turn, mouth, reading, "narration", ask.scene, silence)
        self._finish(mouth, whole)

    def replay(self, turn: Told, played: Played) -> None:
        """The same words again, finished by authored ones if a crash cut them short."""
        mouth = self._decided(turn, played)
        mouth.show(played.segments)
        if not played.done:
            self._finish(mouth, whole=False)
        mouth.close()

    def _decided(self, turn: Told, played: Played) -> Mouth:
        turn.verdict = replace(played.verdict, changes=()) if played.of else played.verdict
        turn.beat = beat_of(self._narrator, played, self._save.seed)
        turn.decided.set_result(None)
        return self._troupe.mouth(played, turn)

    @contextmanager
    def _reading(self, turn: Told, request: Request, silence: Silence) -> Iterator[Reading]:
        assert self._troupe.speaker, "a seat is given only where there is a model"
        reply = self._troupe.speaker.model.start(replace(request, turn=turn.id))
        turn.workings.asked(request)
        turn.stop_with(reply.cancel)
        try:
            yield Reading(lambda: reply.read(silence.left()))
        finally:
            if not turn.beat or turn.beat.played.verdict.rule == LAPSE:
                refund(reply)
            self.asking.room.note(request, reply.usage)
            reply.cancel()

    def _held(self, turn: Told, text: str, scene: Scene) -> bool:
        speaker = self._troupe.speaker
        return speaker is None or turn.workings.holds(
            text, speaker.checker.check(text, scene, TALK, 0)
        )

    def _screened(self, turn: Told, proposal: Proposal, scene: Scene) -> Proposal:
        """A name will stand on the player's sheet, so it is checked like a sentence."""
        tale, scene = Tale(self._narrator.world, scene.state), replace(scene, action=True)
        known = (*tale.places.values(), *(tale.people[person] for person in tale.here))

        def screen(wish: Wish) -> Wish | None:
            if wish.type.casefold() in _LOOKED_UP:
                return wish
            name = plain(wish.name.replace("_", " "))
            held = name and not tale.same(name, known) and self._held(turn, name, scene)
            if not held:
                return wish.model_copy(update={"name": name})
            # A meeting can go unrecorded. Any other change is refused, and its story with it.
            return None if wish.type == "meet" else Wish(type=wish.type, held=True)

        lists = {"changes": proposal.changes, "failure_changes": proposal.failure_changes}
        return proposal.model_copy(
            update={k: tuple(filter(None, map(screen, v))) for k, v in lists.items()}
        )

    def _commit(self, turn: Told, proposal: Proposal | None) -> Mouth | None:
        """None if another process was sent the same turn, and has played it meanwhile."""
        world, save, move = self._narrator.world, self._save, turn.sent[-1]

        def commit() -> tuple[Played, bool]:
            if played := save.find(turn.id):
                if played.undone or (played.sent, played.text) != (turn.sent, turn.typed):
                    raise taken(turn.id)
                return played, False
            ruling = (
                dispose(world, save.state, save.seed, move, proposal) if proposal else lapse(move)
            )
            tale = {
                # An audit bounds it again.
                "proposal": proposal and proposal.model_dump(mode="json", exclude_defaults=True),
                "skill": ruling.skill,
                "notes": [asdict(note) for note in ruling.notes],
            }
            return save.proposed(
                turn.id, ruling.verdict, turn.typed, self._narrator.locale, tale
            ), True

        played, new = self._alone(commit)
        if not new:
            self.replay(turn, played)
        return self._decided(turn, played) if new else None

    def _tell(
        self, turn: Told, mouth: Mouth, reading: Reading, scene: Scene, silence: Silence
    ) -> None:
        assert turn.beat
        played = turn.beat.played
        scene = replace(scene, state=played.before, verdict=played.verdict)
        failed = played.verdict.roll is not None and not played.verdict.roll.passed
        # A story that was written round a refused change cannot be mended sentence by sentence.
        true = not any(note.refused for note in turn.beat.notes)
        key = "failure_narration" if failed else "narration"
        whole = true and self._narrate(turn, mouth, reading, key, scene, silence)
        self._finish(mouth, whole, done=not whole)
        if whole and not self._keep_tail(turn, played, reading, scene, failed):
            mouth.say([], done=True)

    def _narrate(
        self, turn: Told, mouth: Mouth, reading: Reading, key: str, scene: Scene, silence: Silence
    ) -> bool:
        """Whether the narration came to its own end."""
        assert turn.beat
        cuts = (note for note in turn.beat.notes if note.type not in ("check", "rarity"))
        scene = replace(scene, trimmed=[abs(note.asked) for note in cuts if note.asked])
        abbreviations = self._narrator.speech.abbreviations
        most = style_of(Tale(self._narrator.world, scene.state)).sentences + 1
        stale = [s for _, reply in scene.history[-3:] for s in cut(reply, abbreviations)]
        said = list(map(str, mouth.said))

        def passes(sentence: str) -> bool:
            if len(said) == most or action_in(sentence) or alike(sentence, [*said, *stale]):
                return True
            now = replace(scene, said=tuple(said))
            if turn.stopped or len(sentence) > LONGEST_SENTENCE or self._held(turn, sentence, now):
                return False
            said.append(lines.balanced(sentence, said))
            return True

        try:
            for arrived in reading.sentences(key, abbreviations):
                count, passed = len(said), all(map(passes, arrived))
                if said[count:]:
                    # Those that came together share one write to the disk.
                    mouth.say([Sentence(each, "model") for each in said[count:]])
                    silence.broken()
                if not passed or len(said) == most:
                    return passed
        except (ModelError, TimeoutError) as error:
            self._report(turn, error)
            return False
        return bool(said) and reading.has(key)

    def _keep_tail(
        self, turn: Told, played: Played, reading: Reading, scene: Scene, failed: bool
    ) -> bool:
        """Whether it was kept, which ends the turn."""
        try:
            tail = reading.tail(failed)
        except (ModelError, TimeoutError):
            return False
        save, label = self._save, replace(scene, action=True)
        # The player must be able to send them.
        actions = [action for action in tail.actions if len(action) <= self.text_limit]
        # Together first, since most pass.
        if actions and self._held(turn, ". ".join(actions), label):
            passed = [action for action in actions if not self._held(turn, action, label)]
            # If each passes alone, it is together that they say too much.
            actions = passed if passed != actions else []
        facts = [fact for fact in tail.facts if not self._held(turn, fact, scene)]
        seeds = [seed for seed in tail.seeds if not self._held(turn, seed[0], scene)]

        def keep() -> bool:
            if not save.last or save.last.id != played.id or save.last.done:
                return False
            draft = Draft(Tale(self._narrator.world, save.state))
            for text, hours in seeds:
                land.plant(draft, text, hours)
            aside = {"actions": actions, "facts": facts, "scene": tail.scene}
            save.aside(played.id, aside, tuple(draft.changes))
            return True

        return bool(self._alone(keep))

    def _plain(self, mouth: Mouth) -> list[str]:
        beat, locale = mouth.turn.beat, self._narrator.locale
        assert beat
        return lines.narrate(beat.played.verdict, beat.deeds, beat.notes, self._after(beat), locale)

    def _after(self, beat: Beat) -> Tale:
        return Tale(self._narrator.world, beat.played.before.after(beat.played.verdict.changes))

    def _finish(self, mouth: Mouth, whole: bool, done: bool = True) -> None:
        narrator, beat = self._narrator, mouth.turn.beat
        assert beat
        # Narration that broke off needs an end only if it may have left something untold.
        told = whole or (mouth.said and all(deed.kind == "news" for deed in beat.deeds))
        rows = [] if told else self._plain(mouth)
        rows += lines.sequel(beat.played.verdict, beat.deeds, self._after(beat), narrator.locale)
        sentences = (s for row in rows for s in cut(row, narrator.speech.abbreviations))
        mouth.say([Sentence(s) for s in sentences if s not in mouth.said], done=done)

    def _report(self, turn: Told, error: Exception) -> None:
        if self._troupe.speaker and not turn.stopped:
            silent = isinstance(error, TimeoutError)
            self._troupe.speaker.report("The model missed the deadline." if silent else str(error))
