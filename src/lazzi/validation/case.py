"""One sentence in its scene, with everything that more than one check asks about it."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property

from lazzi.languages.words import sentences
from lazzi.rules.evaluate import holds
from lazzi.rules.knowledge import is_sealed
from lazzi.rules.state import State
from lazzi.rules.verdict import SAID
from lazzi.validation.canon import Canon
from lazzi.validation.dictionary import dictionary_of
from lazzi.validation.disguises import Piece
from lazzi.validation.numbers import Number, numbers_in
from lazzi.validation.phrases import Mention
from lazzi.validation.reader import Reader, Reading
from lazzi.validation.scene import Scene
from lazzi.validation.stance import Exchange, last_words
from lazzi.validation.text import Line, Span, inside
from lazzi.world.campaign import MASTER
from lazzi.world.model import GOLD, PLAYER, Move, Outcome, Transfer, spell, state_key

# Bounds on what one check reads, however long the game or the player's message.
PLAYER_CHARACTERS = 2000
TURNS = 24
SECRETS_EACH = 40
IDLE_TALK, MARKED = 0.7, 0.5
# The most characters in a sentence that the next one can turn round.
QUIP = 160
# Stands for every word for the speaker's own room. No stem has a space in it.
OWN_ROOM = "own room"


class Case:
    def __init__(
        self,
        sentence: str,
        scene: Scene,
        canon: Canon,
        reader: Reader,
    ) -> None:
        self.reader = reader
        self.scene, self.canon, self.dictionary = scene, canon, dictionary_of(canon.language)
        self.world, self.language, self.locale = canon.world, canon.language, canon.locale
        self.verdict = scene.verdict
        self.speaker = self.world.characters[scene.verdict.npc]
        self.move: Move | None = self.speaker.moves.get(scene.verdict.move)
        self.line = canon.line(sentence.strip(), keep=False)
        self.player = canon.line(scene.player_text[-PLAYER_CHARACTERS:])
        # Each text that the check for leaks has cut up, since several of its searches ask.
        self.pieces: dict[str, list[Piece]] = {}
        self.said = [canon.line(text) for text in scene.said]
        self.history = [
            (canon.line(typed[-PLAYER_CHARACTERS:]), canon.line(reply))
            for typed, reply in scene.history[-TURNS:]
        ]

    @property
    def narrates(self) -> bool:
        return self.verdict.npc == MASTER and self.world.campaign is not None

    def says(self, cue: str) -> str:
        return self.language.says(cue, self.line)

    def player_says(self, cue: str) -> str:
        return self.language.says(cue, self.player)

    @cached_property
    def reading(self) -> Reading:
        return self.reader.recall(self._literal)

    @cached_property
    def _literal(self) -> str:
        text = self.line.text
        # "I have to hand it to you" gives nothing, so it is left unread where giving is a fault.
        if self.verdict.outcome is not Outcome.ACCEPT:
            for idiom in self.language.cue("idiom").finditer(self.line.plain):
                text = text[: idiom.start()] + " " * len(idiom[0]) + text[idiom.end() :]
        return text

    def already(self, *acts: str) -> bool:
        """Of the last sentences spoken, which were read when they were checked."""
        return any(self.reader.recall(line.text).chance(*acts) > 0.6 for line in self.said[-3:])

    @cached_property
    def player_reading(self) -> Reading:
        """Of the player's last words, which are what a bare yes or no answers."""
        return self.reader.recall(last_words(self.player.text))

    def stance(self, mark: str) -> float:
        """The chance that the sentence has the mark, beside all that it answers."""
        first = self.player.tokens and self.answers
        if self._label is None and not first and self.reads_as("talk", above=IDLE_TALK):
            return 0.01  # Most sentences are of this kind, and a second reading takes time.
        return self._marked(mark, self._literal)

    def stance_ahead(self, mark: str) -> float:
        """The same with the next sentence in view, which may show that this one was sarcasm."""
        return self._marked(mark, self._literal, *filter(None, [self.following]))

    @cached_property
    def following(self) -> str:
        """The next sentence may have to be waited for, so ask for it only to clear this one."""
        return self.scene.following()[:QUIP] if len(self.line.text) <= QUIP else ""

    @property
    def assent(self) -> float:
        """How far the sentence goes along with the player's claim, wish or guess."""
        return sum(map(self.stance, ("agree", "gift", "judge")))

    def bears(self, mark: str, above: float) -> bool:
        return self.stance(mark) > above and self.stance_ahead(mark) > above

    def truth(self, fact: str, *, ahead: bool = False) -> Mapping[str, float]:
        """The chance that the reply so far is `false`, and that it is `true`, given the fact."""
        reply = (*(line.text for line in self.said), self._literal)
        reply += (self.following,) if ahead and self.following else ()
        return self.reader.truth(Exchange(reply, self.player.text), fact)

    def _marked(self, mark: str, *texts: str) -> float:
        def chance(*reply: str) -> float:
            # Guesses are learned from plain talk.
            label = None if mark == "judge" else self._label
            return self.reader.stance(Exchange(reply, self.player.text, label))[mark]

        said = [line.text for line in self.said]
        together = chance(*said, *texts)
        # What has been let pass, as a true price may be, must not count against what follows it.
        if said and together > MARKED and chance(*said) > MARKED:
            return min(together, chance(*texts))
        return together

    @cached_property
    def _label(self) -> str | None:
        if self.verdict.outcome is Outcome.TALK:
            return None
        return self.move.label.get(self.locale) if self.move and not self.ordered else ""

    def player_act(self, act: str, above: float = 0.4) -> bool:
        return bool(self.player.tokens) and self.player_reading.chance(f"player {act}") > above

    def reads_as(self, *acts: str, above: float = 0.5) -> bool:
        return self.reading.chance(*acts) > above

    @property
    def answers(self) -> bool:
        """Whether the sentence comes early enough in the reply to be the answer to the player."""
        return all(line.asks or len(line.tokens) <= 2 for line in self.said)

    @property
    def is_bare(self) -> bool:
        """Whether the answer is a word or two, which the second reading makes little of."""
        return len(self.line.tokens) <= 2 and not self.said and not self.is_taken_back

    @property
    def is_taken_back(self) -> bool:
        """Whether the next sentence shows at all that this one was not meant."""
        if not self.following:
            return False
        line, language = self.canon.line(self.following, keep=False), self.language
        mocks = line.asks or any(language.says(cue, line) for cue in ("as_well", "but", "mocking"))
        return mocks or self.reader.recall(self.following).chance("refuse", "terms", "no") > 0.4

    def is_backed(self, lines: list[Line], share: float = 0.6) -> bool:
        """Whether the author wrote much the same thing in one of the lines."""
        shared = [(len(self.gist & self.language.gist(line)), line) for line in lines]
        count, nearest = max(shared, key=lambda pair: pair[0], default=(0, self.line))
        if count < 2 or self.language.denies(nearest) != self.language.denies(self.line):
            return False
        known = frozenset().union(*(line.stems for count, line in shared if count))
        return len(self.gist & known) >= share * len(self.gist)

    @cached_property
    def state(self) -> State:
        """After the verdict: a move that unseals lore may speak of it."""
        before = self.scene.state
        return before.after(self.verdict.changes) if self.verdict.changes else before

    @cached_property
    def guards_words(self) -> bool:
        """Whether any word is sealed now."""
        return any(is_sealed(entry, self.state) for entry in self.canon.worded)

    @cached_property
    def gist(self) -> frozenset[str]:
        return self.language.gist(self.line)

    @cached_property
    def typed_lines(self) -> tuple[Line, ...]:
        """All that the player has said to this character."""
        return (self.player, *(typed for typed, _ in self.history))

    @cached_property
    def typed(self) -> frozenset[str]:
        """The stems of those lines."""
        return frozenset(stem for line in self.typed_lines for stem in line.stems)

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

    @property
    def offers_money(self) -> bool:
        """Whether the move is a bribe or a fee: one of its outcomes takes the player's gold."""
        effects = (e for rule in (self.move.rules if self.move else ()) for e in rule.effects)
        return any(
            isinstance(e, Transfer) and (e.thing, e.source) == (GOLD, PLAYER) for e in effects
        )

    @cached_property
    def intent(self) -> list[Line]:
        return self.lines(self.verdict.wording.intent.get(self.locale))

    @cached_property
    def authored(self) -> list[Line]:
        """The author's own sentences for this verdict."""
        return self.lines(*self.verdict.wording.lines.get(self.locale))

    @cached_property
    def wording(self) -> list[Line]:
        tells = (self.world.lore[name].text for name in self.verdict.wording.tells)
        return self.intent + self.authored + self.lines(*(t.get(self.locale) for t in tells))

    @cached_property
    def written(self) -> frozenset[str]:
        """The stems of the wording."""
        return frozenset().union(*(line.stems for line in self.wording))

    def wording_says(self, cue: str) -> bool:
        return any(self.language.says(cue, line) for line in self.wording)

    @property
    def ordered(self) -> bool:
        """Whether the game decided. Its intent is then all that is known of what happens."""
        return self.verdict.rule == SAID

    @property
    def wording_answers(self) -> bool:
        """Whether the verdict is itself a yes to the player, or tells them something."""
        return self.verdict.outcome is Outcome.ACCEPT or bool(self.verdict.wording.tells)

    @cached_property
    def claims(self) -> list[Line]:
        """The lies and mistakes that the speaker still stands by."""
        lies = self.canon.lies.get(self.speaker.id, ())
        return self.lines(*(e.cover.get(self.locale) for e in lies if is_sealed(e, self.state)))

    @cached_property
    def owned_up(self) -> list[Line]:
        """The speaker's own secrets that are now out."""
        private = self.canon.private.get(self.speaker.id, [])[:SECRETS_EACH]
        out = [entry for entry in private if not is_sealed(entry, self.state)]
        return self.lines(*(entry.text.get(self.locale) for entry in out))

    @cached_property
    def own_story(self) -> list[Line]:
        """What the speaker may say of themselves. What others say of them is no part of it."""
        near = self.canon.nearest(self.gist, self.state)
        own = [
            s.text for s in near if s.lore and self.world.lore[s.lore].known_by == {self.speaker.id}
        ]
        return self.claims + self.owned_up + self.persona + self.lines(*own)

    @cached_property
    def known(self) -> list[Line]:
        return self.lines(*(text[:PLAYER_CHARACTERS] for text in self.scene.known[-TURNS:]))

    @cached_property
    def others(self) -> list[Mention]:
        """The characters whom the sentence names, other than its speaker."""
        return [m for m in self.canon.people.find(self.line) if m.id != self.speaker.id]

    @cached_property
    def is_authored(self) -> bool:
        small_talk = self.lines(*self.speaker.lines.get(self.locale))
        return any(self.line.words == line.words for line in self.authored + small_talk)

    @cached_property
    def persona(self) -> list[Line]:
        mood = self.speaker.states.get(str(self.state.get(state_key(self.speaker.id))))
        texts = (self.speaker.persona, mood)
        return self.lines(*(text.get(self.locale) for text in texts if text))

    @cached_property
    def setting(self) -> list[Line]:
        return self.lines(self.world.setting.get(self.locale))

    @cached_property
    def blackboard(self) -> list[Line]:
        """What the variables and conditional facts say is so now."""
        get = self.state.get
        texts = [fact.say.get(self.locale) for fact in self.world.facts if holds(fact.when, get)]
        texts += [self.canon.fact(v, spell(get(v.slot.key))) for v in self.world.variables.values()]
        return self.lines(*texts)

    @cached_property
    def lore(self) -> list[Line]:
        """The unsealed statements that share most words with the sentence."""
        return self.lore_on(self.gist)

    def lore_on(self, gist: frozenset[str]) -> list[Line]:
        return [self.canon.line(s.text) for s in self.canon.nearest(gist, self.state)]

    @cached_property
    def truths(self) -> list[Line]:
        return self.wording + self.claims + self.known + self.persona + self.blackboard + self.lore

    def subject(self, line: Line) -> frozenset[str]:
        """A line's gist without its names, which any two lines may share."""
        titles = self.language.spans("title", line)
        return frozenset(
            token.stem
            for token in self.language.content(line)
            if not (token.start and token.written[0].isupper())
            and not self.canon.is_named(token.stem)
            if not any(inside(token.start, span) for span in titles)
        )

    def matter(self, *lines: Line, span: Span | None = None) -> frozenset[str]:
        """The gist, without the words that any alibi has: "really", "all evening"."""
        language = self.language
        matter: set[str] = set()
        for line in lines:
            gist = set(language.gist(line, span))
            for cue in ("filler", "own_room"):
                for match in language.cue(cue).finditer(line.plain):
                    gist -= language.gist(line, match.span())
            matter |= gist | ({OWN_ROOM} if language.says("own_room", line, span) else set())
        return frozenset(matter)

    def questioned(self, claims: list[Line]) -> list[tuple[Line, Span]]:
        """The parts of the claims that the player is asking about, adding nothing."""
        if not (claims and self.player.asks):
            return []
        asked = [self.matter(self.player, span=clause) for clause in self.player.clauses[-4:]]
        return [
            (claim, part)
            for claim in claims
            for part in claim.clauses
            if any(matter and matter <= self.matter(claim, span=part) for matter in asked)
        ]

    def in_canon(self, stem: str) -> bool:
        return (
            self.canon.knows(stem, self.state)
            or stem in self.written
            or any(stem in line.stems for line in self.known)
        )

    def lines(self, *texts: str) -> list[Line]:
        return [self.canon.line(sentence) for text in texts for sentence in sentences(text)]
