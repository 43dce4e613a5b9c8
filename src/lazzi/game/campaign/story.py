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

# For a local model, past this many bytes the story is cut back to its last few turns.
MOST_BYTES = 4000
FEWEST_TURNS = 3
# A server bills again what is carried over a cut: the last turn, and others within these bytes.
CARRIED_BYTES = 600
# Of an earlier turn, the model is reminded of this many characters on each side.
MOST_TYPED, MOST_TOLD = 240, 700


@dataclass(frozen=True, slots=True)
class Entry:
    rows: list[str]
    text: str


class Story:
    def __init__(self, stage: Stage, prompter: Prompter, local: bool) -> None:
        """Unless it is for a `local` model, it grows until it is `cut`."""
        self._stage, self._prompter, self._local = stage, prompter, local
        # The place, among the game master's turns, of the first that is told.
        self._start: int | None = None
        self._entries: dict[tuple[str, tuple[str, ...]], Entry] = {}

    def upto(self, state: State, count: int | None = None) -> tuple[str, list[Played]]:
        """The text, and the turns in it. With `count`, only as far as that many turns."""
        end = self._end(count)
        short = max(0, end - FEWEST_TURNS)
        latest = short if self._local else max(0, end - 1)
        for start in (short if self._start is None else min(self._start, latest), short):
            turns = self._turns(start, end, state)
            text = self._written(turns, state)
            if not self._local or len(text.encode()) <= MOST_BYTES:
                break
        self._start = start if count is None else self._start
        return text, turns

    def cut(self, state: State, count: int | None = None) -> None:
        end, most = self._end(count), len(self._written((), state).encode()) + CARRIED_BYTES
        for start in range(end - FEWEST_TURNS, end):
            self._start = max(0, start)
            if len(self._written(self._turns(start, end, state), state).encode()) <= most:
                break

    def _end(self, count: int | None) -> int:
        return self._stage.save.fold.talked.get(MASTER, 0) if count is None else count

    def _turns(self, start: int, end: int, state: State) -> list[Played]:
        every = self._stage.save.fold.talks.get(MASTER, [])
        lost = self._end(None) - len(every)
        turns = every[max(0, start - lost) : max(0, end - lost)]
        return [p for p in self._stage.histories.heard(turns, state) if p.verdict.rule != LAPSE]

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
