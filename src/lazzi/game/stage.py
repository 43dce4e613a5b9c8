"""Set the scene for one reply: the same way for a draft as for the turn, so the cache hits."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from lazzi.game.history import Histories
from lazzi.game.played import Past, Played
from lazzi.game.save import Save
from lazzi.game.shelf import Shelf
from lazzi.models import Priority, Request
from lazzi.narration import prompt
from lazzi.narration.brief import Brief, Narrator
from lazzi.narration.cue import Cue
from lazzi.narration.keys import seed_of
from lazzi.narration.openers import Cues
from lazzi.narration.sentences import cut
from lazzi.narration.wording import alike
from lazzi.rules.decide import decide
from lazzi.rules.state import State
from lazzi.rules.verdict import Verdict
from lazzi.validation import Scene
from lazzi.world.model import NAME, TALK

# No opener is spoken twice within this many turns.
RECENT_TURNS = 12
# Two characters may well both say something shorter.
FEWEST_PARROTED = 6
OPENERS_TRIED = 3
TEMPERATURE = 0.6


@dataclass(frozen=True, slots=True)
class Setting:
    """`scene.verdict` is the one to word, which under `talk` may be a preview."""

    scene: Scene
    brief: Brief
    openers: list[str]
    seed: int
    # What others present have said, and the turn's earlier tellings. No reply begins with one.
    stale: tuple[str, ...] = ()
    # Whether the first opener is only on the subject, and may miss what was asked about it.
    loose: bool = False


class Stage:
    def __init__(self, narrator: Narrator, save: Save, shelf: Shelf | None, cues: Cues) -> None:
        self.narrator, self.save, self.shelf, self.cues = narrator, save, shelf, cues
        self.recent: deque[Played] = deque(save.fold.turns.values(), RECENT_TURNS)
        self.histories = Histories(narrator)

    def set(
        self,
        worded: Verdict,
        state: State,
        text: str,
        past: Past,
        takes: Sequence[Sequence[str]] = (),
    ) -> Setting:
        """`takes` are the words that this turn was given before, if it is being retold."""
        cues = self.cues.fitting(worded, state, text) if self.shelf else ()
        # The rest are wanted only if the first is held.
        found = list(islice(((c, opener) for c in cues for opener in self.fresh(c)), OPENERS_TRIED))
        openers, loose = [opener for _, opener in found], any(cue.rare for cue, _ in found[:1])
        brief = self.histories.brief(worded, state, text, past, bool(openers), again=bool(takes))
        history = [(each.typed, each.reply) for each in brief.history]
        known = [each.reply for each in brief.history if each.canon]
        if name := state.get(NAME) or self.narrator.world.player_name.get(self.narrator.locale):
            # As the player's own word, so that a hold cannot show that it is a secret too.
            history.insert(0, (str(name), ""))
            known.append(str(name))
        scene = Scene(state, worded, text, history=tuple(history), known=tuple(known))
        seed = self.seed(worded.npc, past.count) + 2 * len(takes)
        speech = self.narrator.speech
        others = (cut(e.reply, speech.abbreviations) for e in brief.history if not e.answered)
        parroted = (s for reply in others for s in reply if speech.length(s) >= FEWEST_PARROTED)
        stale = (*parroted, *(s for take in takes for s in take))
        return Setting(scene, brief, openers, seed, stale, loose)

    def lane(self, npc: str) -> str:
        """Each player has a conversation of their own with a character."""
        return f"{npc} {self.save.name}"

    def seed(self, npc: str, turns: int) -> int:
        return seed_of(self.save.seed, npc, turns)

    def fresh(self, cue: Cue) -> list[str]:
        """The openers not heard lately, in an order that differs from save to save."""
        heard = [(p.verdict.npc, line) for p in tuple(self.recent) for line in p.segments]
        # Another character may say something like it, only not the very same.
        own = [line for npc, line in heard if npc == cue.verdict.npc]
        same = {line for _, line in heard}
        kept = self.shelf.openers(cue) if self.shelf else []
        unheard = [opener for opener in kept if opener not in same and not alike(opener, own)]
        return sorted(unheard, key=lambda opener: seed_of(self.save.seed, opener))

    def request(
        self, setting: Setting, said: Sequence[str], priority: Priority, attempt: int = 0
    ) -> Request:
        return Request(
            prompt.messages(setting.brief),
            lane=self.lane(setting.scene.verdict.npc),
            begun=self.narrator.speech.joiner.join(said),
            max_tokens=self.narrator.lengths.tokens,
            temperature=TEMPERATURE,
            seed=setting.seed + attempt,
            banned_characters=prompt.banned(self.narrator.world.actions),
            # Left to itself, a model often adds nothing to an opener.
            min_tokens=4 if said else 0,
            terse_after=0 if setting.scene.verdict.wording.tells else self.narrator.lengths.terse,
            priority=priority,
        )

    def idle_request(self, npc: str) -> Request:
        """A stand-in for this character's next prompt, right up to the player's turn."""
        save = self.save
        talk = decide(self.narrator.world, save.state, npc, TALK, save.seed)
        setting = self.set(talk, save.state, "", save.past(npc))
        return self.request(setting, (), Priority.IDLE)
