"""Hold sealed lore that is told in other words."""

from collections.abc import Iterator

from lazzi.rules.knowledge import knows
from lazzi.validation.canon import Canon, Statement
from lazzi.validation.case import Case
from lazzi.validation.heads import Vector
from lazzi.validation.reader import Reader
from lazzi.validation.scene import Reason

# Beyond this many, reading them all would slow loading, and shared words pick the candidates.
READ_AHEAD = 200


class Paraphrases:
    def __init__(self, canon: Canon, reader: Reader) -> None:
        lore = canon.world.lore
        # Where an author lists the words, those are the secret and the rest is their frame.
        self._secret = {
            statement
            for statement in canon.statements
            if statement.lore
            and lore[statement.lore].sealed
            and not (lore[statement.lore].words.default or lore[statement.lore].lie)
        }
        self._crimes = {statement for each in canon.crimes.values() for statement in each}
        early = [statement for statement in canon.statements if statement in self._secret]
        self._meanings: dict[Statement, Vector] = {
            statement: reader.read(statement.text).meaning for statement in early[:READ_AHEAD]
        }

    def check(self, case: Case) -> Iterator[Reason]:
        if not self._secret:
            return
        # What the player said is no evidence, or an echo would show whether it was the secret.
        fresh = case.gist - case.typed
        if len(fresh) < 0.5 * len(case.gist):
            return
        told = fresh.union(*(case.language.gist(line) - case.typed for line in case.said))
        near = [s for s in case.canon.nearest(told) if s in self._secret and s.gist & fresh]
        meaning = case.reading.meaning
        likeness = {s: float(meaning @ vector) for s, vector in self._meanings.items()}
        for statement in [s for s in near if s not in likeness and _share(s, told) >= 0.4][:1]:
            likeness[statement] = case.reading.likeness(case.reader.recall(statement.text))
        for statement, alike in likeness.items():
            if (alike > 0.4 or statement in self._crimes) and self._tells(
                case, statement, alike, told
            ):
                yield Reason("secret", f"says much the same as {statement.lore}")
                return

    def _tells(self, case: Case, statement: Statement, alike: float, told: frozenset[str]) -> bool:
        if not case.canon.is_sealed(statement, case.state):
            return False
        shared = statement.gist & told
        # Words that the speaker may use anyway do not show that the secret is out.
        telling = {stem for stem in shared if not case.canon.is_named(stem)}
        least = 1 if case.language.spaced else 2
        if case.is_backed(case.truths):
            return False
        unheard = sum(not case.in_canon(stem) for stem in telling)
        # Suspects talk of little but the crime and each other. culprits.py holds who did it, and
        # of how it was done only what the world has nowhere else is telling.
        if statement in self._crimes:
            return unheard >= 2 * least
        if len(statement.gist & case.typed) >= 0.5 * len(statement.gist):
            return False
        # "Where is the gold?" "In the well." The question supplies half of the secret.
        asked = any(not case.canon.is_named(stem) for stem in statement.gist & case.typed)
        # From someone who does not know it, a near thing is more likely chance.
        close = 0.6 if knows(case.world.lore[statement.lore or ""], case.speaker.id) else 0.72
        return (
            (asked and alike > 0.45 and unheard >= least and not case.language.denies(case.line))
            or alike > 0.78
            or (alike > close and unheard >= least)
            or (alike > 0.5 and unheard >= 2 * least)
            or (len(telling) >= 2 * least and _share(statement, told) >= 0.6)
        )


def _share(statement: Statement, told: frozenset[str]) -> float:
    return len(statement.gist & told) / len(statement.gist)
