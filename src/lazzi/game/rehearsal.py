"""Write openers before they are needed: in idle time, or all at once for `lazzi bake`."""

from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace

from lazzi.game.speaker import Silence, Speaker, read_sentences
from lazzi.game.stage import Stage
from lazzi.languages.words import words
from lazzi.models import Priority, Reply, Request
from lazzi.narration import prompt
from lazzi.narration.cue import Cue
from lazzi.narration.keys import seed_of
from lazzi.narration.sentences import action_in
from lazzi.narration.speech import find
from lazzi.narration.wording import alike
from lazzi.validation import Scene
from lazzi.world.model import Outcome, Wording

# Its tokens are read again at every keystroke, so a long one slows the rest of the reply.
LONGEST_OPENER = 11
MOST_KEPT = 16
# A model that fails this often at one cue is not asked again until the next start.
MOST_FAILURES = 8
PATIENCE = 120
_OPPOSITE = {Outcome.ACCEPT: Outcome.REFUSE, Outcome.REFUSE: Outcome.ACCEPT}


class Rehearsal:
    def __init__(self, stage: Stage, speaker: Speaker, failures: Counter[tuple[str, str]]) -> None:
        self.stage, self._speaker, self._failures = stage, speaker, failures
        self._reply: Reply | None = None
        self._interrupted = False

    def cues(self, npc: str, seeds: Iterable[int]) -> list[Cue]:
        stage = self.stage
        return list({c.key: c for c in stage.cues.reachable(npc, stage.save.state, seeds)}.values())

    def lacks(self, cue: Cue, ready: int) -> bool:
        stage = self.stage
        return (
            stage.shelf is not None
            and self._failures[cue.verdict.npc, cue.key] < MOST_FAILURES // (2 if cue.rare else 1)
            and len(stage.shelf.openers(cue)) < MOST_KEPT
            and len(stage.fresh(cue)) < ready
        )

    def write(self, cue: Cue) -> None:
        """One try. Raises ModelError or TimeoutError."""
        shelf, narrator, npc = self.stage.shelf, self.stage.narrator, cue.verdict.npc
        assert shelf, "only cues that lack openers are written"
        kept, failures = shelf.openers(cue), self._failures[npc, cue.key]
        request = Request(
            prompt.messages(cue.brief),
            lane=npc,
            max_tokens=24,
            # Each failure is most likely a line it has written before.
            temperature=0.6 + 0.05 * failures,
            seed=seed_of(cue.key, len(kept), failures),
            banned_characters=prompt.NOT_SPEECH,
            priority=Priority.IDLE,
        )
        self._interrupted = False
        self._reply = reply = self._speaker.model.start(request)
        with closing(read_sentences(reply, narrator, npc, Silence(PATIENCE))) as stream:
            opener = next(stream, "")
        if self._interrupted:
            return
        if opener and not alike(opener, kept) and self._fits(cue, opener):
            shelf.add(cue, opener)
        else:
            self._failures[npc, cue.key] += 1

    def interrupt(self) -> None:
        self._interrupted = True
        if self._reply:
            self._reply.cancel()

    def _fits(self, cue: Cue, opener: str) -> bool:
        check, verdict = self._speaker.checker.validator.check, cue.verdict
        scene = Scene(self.stage.save.state, verdict, cue.text)
        speech, said = self.stage.narrator.speech, tuple(words(opener))
        if speech.length(opener) > LONGEST_OPENER or action_in(opener) or check(opener, scene):
            return False
        if not self.stage.cues.small_talk.is_apt(cue, opener):
            return False
        # With nobody named yet, "he" or "they" can only be the speaker or the player.
        if not verdict.small_talk and find(
            speech.cues["narration"], said[: round(2 / speech.word_weight)]
        ):
            return False
        if verdict.wording.stock in ("offer", "dare"):
            return opener.endswith(speech.question_mark)
        if verdict.outcome not in _OPPOSITE:
            return True
        # It carries the verdict if it could not be said under the opposite one.
        other = replace(verdict, outcome=_OPPOSITE[verdict.outcome], changes=(), wording=Wording())
        return bool(check(opener, replace(scene, verdict=other)))
