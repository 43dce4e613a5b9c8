"""One sentence in its scene, with everything that more than one check asks about it."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property

from lazzi.rules.evaluate import holds
from lazzi.rules.state import State
from lazzi.validation.canon import Canon
from lazzi.validation.numbers import Number, numbers_in
from lazzi.validation.phrases import Mention
from lazzi.validation.reader import Reader, Reading
from lazzi.validation.scene import Scene
from lazzi.validation.text import Line, sentences
from lazzi.world.model import GOLD, PLAYER, Move, Transfer, spell

# Bounds on what one check reads, however long the game or the player's message.
PLAYER_CHARACTERS = 2000
TURNS = 24


class Case:
    def __init__(
        self,
        sentence: str,
        scene: Scene,
        canon: Canon,
        dictionary: Mapping[str, float],
        reader: Reader,
    ) -> None:
        self.reader = reader
        self.scene, self.canon, self.dictionary = scene, canon, dictionary
        self.world, self.language, self.locale = canon.world, canon.language, canon.locale
        self.verdict = scene.verdict
        self.speaker = self.world.characters[scene.verdict.npc]
        self.move: Move | None = self.speaker.moves.get(scene.verdict.move)
        self.line = canon.line(sentence.strip(), keep=False)
        self.player = canon.line(scene.player_text[-PLAYER_CHARACTERS:])
        self.said = [canon.line(text) for text in scene.said]
        self.history = [
            (canon.line(typed[-PLAYER_CHARACTERS:]), canon.line(reply))
            for typed, reply in scene.history[-TURNS:]
        ]

    def says(self, cue: str) -> str:
        return self.language.says(cue, self.line)

    def player_says(self, cue: str) -> str:
        return self.language.says(cue, self.player)

    @cached_property
    def reading(self) -> Reading:
        return self.reader.read(self.line.text)

    @cached_property
    def player_reading(self) -> Reading:
        """Of the player's last words, which are what a bare yes or no answers."""
        return self.reader.recall(" ".join(sentences(self.player.text)[-2:])[-120:])

    def player_act(self, act: str) -> bool:
        return bool(self.player.tokens) and self.player_reading.chance(f"player {act}") > 0.5

    def reads_as(self, *acts: str, above: float = 0.5) -> bool:
        return self.reading.chance(*acts) > above

    @property
    def answers(self) -> bool:
        """Whether the sentence comes early enough in the reply to be the answer to the player."""
        return all(line.asks or len(line.tokens) <= 2 for line in self.said)

    def is_backed(self, lines: list[Line]) -> bool:
        """Whether the author wrote much the same thing in one of the lines."""
        shared = [(len(self.gist & self.language.gist(line)), line) for line in lines]
        count, nearest = max(shared, key=lambda pair: pair[0], default=(0, self.line))
        if count < 2 or self.language.denies(nearest) != self.language.denies(self.line):
            return False
        known = frozenset().union(*(line.stems for count, line in shared if count))
        return len(self.gist & known) >= 0.6 * len(self.gist)

    @cached_property
    def state(self) -> State:
        """After the verdict: a move that unseals lore may speak of it."""
        before = self.scene.state
        return before.after(self.verdict.changes) if self.verdict.changes else before

    @cached_property
    def gist(self) -> frozenset[str]:
        return self.language.gist(self.line)

    @cached_property
    def typed(self) -> frozenset[str]:
        """The stems of all that the player has said to this character."""
        return frozenset(self.player.stems).union(*(typed.stems for typed, _ in self.history))

    @cached_property
    def items(self) -> list[Mention]:
        return self.canon.items.find(self.line)

    @cached_property
    def numbers(self) -> list[Number]:
        return numbers_in(self.line, self.language)

    @cached_property
    def granted(self) -> Counter[str]:
        """What goes to the player this turn, gold included."""
        return self._moved(lambda transfer: transfer.target == PLAYER)

    @cached_property
    def taken(self) -> Counter[str]:
        return self._moved(lambda transfer: transfer.source == PLAYER)

    def _moved(self, wanted: Callable[[Transfer], bool]) -> Counter[str]:
        moved: Counter[str] = Counter()
        for change in self.verdict.changes:
            if isinstance(change, Transfer) and wanted(change):
                moved[change.thing] += change.amount
        return moved

    @property
    def paid(self) -> bool:
        return self.taken[GOLD] > 0

    @cached_property
    def intent(self) -> list[Line]:
        return self._lines(self.verdict.wording.intent.get(self.locale))

    @cached_property
    def authored(self) -> list[Line]:
        """The author's own sentences for this verdict."""
        return self._lines(*self.verdict.wording.lines.get(self.locale))

    @cached_property
    def wording(self) -> list[Line]:
        return self.intent + self.authored

    @cached_property
    def is_authored(self) -> bool:
        small_talk = self._lines(*self.speaker.lines.get(self.locale))
        return any(self.line.words == line.words for line in self.authored + small_talk)

    @cached_property
    def persona(self) -> list[Line]:
        mood = self.speaker.states.get(str(self.state.get(f"{self.speaker.id}.state")))
        texts = (self.speaker.persona, mood)
        return self._lines(*(text.get(self.locale) for text in texts if text))

    @cached_property
    def blackboard(self) -> list[Line]:
        """What the variables and conditional facts say is so now."""
        texts = [fact.say for fact in self.world.facts if holds(fact.when, self.state.get)]
        for variable in self.world.variables.values():
            if text := variable.facts.get(spell(self.state.get(variable.slot.key))):
                texts.append(text)
        return self._lines(*(text.get(self.locale) for text in texts))

    @cached_property
    def lore(self) -> list[Line]:
        """The unsealed statements that share most words with the sentence."""
        near = self.canon.nearest(self.gist)
        return [self.canon.line(s.text) for s in near if not self.canon.is_sealed(s, self.state)]

    @cached_property
    def truths(self) -> list[Line]:
        return self.wording + self.persona + self.blackboard + self.lore

    def in_canon(self, stem: str) -> bool:
        return self.canon.knows(stem, self.state) or any(
            stem in line.stems for line in self.wording
        )

    def _lines(self, *texts: str) -> list[Line]:
        return [self.canon.line(sentence) for text in texts for sentence in sentences(text)]
