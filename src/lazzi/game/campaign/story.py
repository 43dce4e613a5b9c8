"""The story so far, as the game master reads it. It is seldom cut, so a prompt extends the last."""

from collections.abc import Sequence
from dataclasses import dataclass

from lazzi.game.played import Played
from lazzi.game.stage import Stage
from lazzi.narration.campaign.prompt import Prompter, tagged, untagged
from lazzi.rules.campaign.dispose import LAPSE
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.state import State
from lazzi.world.campaign import MASTER

# Past this many bytes the story is cut back to its last few turns.
MOST_BYTES = 6000
FEWEST_TURNS = 3
# Of an earlier turn, the model is reminded of this many characters on each side.
MOST_TYPED, MOST_TOLD = 240, 700


@dataclass(frozen=True, slots=True)
class Entry:
    rows: list[str]
    text: str


class Story:
    def __init__(self, stage: Stage, prompter: Prompter) -> None:
        self._stage, self._prompter = stage, prompter
        # The place, among the game master's turns, of the first that is told.
        self._start: int | None = None
        self._entries: dict[tuple[str, tuple[str, ...]], Entry] = {}

    def upto(self, state: State, count: int | None = None) -> tuple[str, list[Played]]:
        """The text, and the turns in it. With `count`, only as far as that many turns."""
        fold = self._stage.save.fold
        talked, every = fold.talked.get(MASTER, 0), fold.talks.get(MASTER, [])
        end, lost = talked if count is None else count, talked - len(every)
        short = max(0, end - FEWEST_TURNS)
        for start in (short if self._start is None else min(self._start, short), short):
            turns = every[max(0, start - lost) : max(0, end - lost)]
            turns = [
                p for p in self._stage.histories.heard(turns, state) if p.verdict.rule != LAPSE
            ]
            text = self._written(turns, state)
            if len(text.encode()) <= MOST_BYTES:
                break
        self._start = start if count is None else self._start
        return text, turns

    def _written(self, turns: Sequence[Played], state: State) -> str:
        keys = [(played.id, tuple(map(str, played.words))) for played in turns]
        entries = [self._entries.get(k) or self._entry(p) for k, p in zip(keys, turns, strict=True)]
        self._entries = dict(zip(keys, entries, strict=True))
        lines, known = [self._prompter.say("story")], list[str]()
        for entry in (*entries, Entry(self._rows(state), "")):
            news = " ".join(row for row in entry.rows if row not in known)
            lines += [news and f"[{news}]", entry.text]
            known = entry.rows
        return "\n".join(filter(None, lines))

    def _rows(self, state: State) -> list[str]:
        return self._prompter.rows(Tale(self._stage.narrator.world, state), self._stage.save.seed)

    def _entry(self, played: Played) -> Entry:
        narrator, verdict, say = self._stage.narrator, played.verdict, self._prompter.say
        speaker = narrator.world.characters[verdict.npc]
        move = None if played.tale else speaker.moves.get(verdict.move)
        label = narrator.wordings.label(verdict.npc, move, played.before) if move else ""
        typed = (played.text or label)[:MOST_TYPED]
        told = untagged(narrator.speech.joiner.join(played.sentences))[:MOST_TOLD]
        if verdict.npc != MASTER:
            told = f"{speaker.name.get(narrator.locale)}: '{told}'"
        result = say("passed" if verdict.roll.passed else "failed") if verdict.roll else ""
        text = "\n".join(filter(None, (typed and tagged(typed), result, told)))
        return Entry(self._rows(played.before), text)
