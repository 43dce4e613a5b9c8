"""Read a file of labelled lines for spoken moves. Its form is given at the top of the file."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lazzi.authoring.check import load_world
from lazzi.narration.brief import Narrator
from lazzi.world.tones import TONES


@dataclass
class Speaker:
    locale: str
    name: str
    examples: dict[str, list[str]] = field(default_factory=dict)
    # Each line, with the move it should make.
    lines: list[tuple[str, str | None]] = field(default_factory=list)

    def world(self) -> dict:
        spoken = {name: rows for name, rows in self.examples.items() if name not in TONES}
        moves = {
            name: {"spoken": rows, "outcomes": [{"accept": "-"}]} for name, rows in spoken.items()
        }
        tones = {name: 1 for name in self.examples if name in TONES}
        character = {"moves": moves, "tones": tones}
        return {"title": self.name, "locales": [self.locale], "characters": {"npc": character}}

    def listening(self):
        """The listener, and the moves to give it."""
        world = load_world(self.world())
        listener = Narrator(world, self.locale).listener
        listener.load()
        return listener, {"npc": list(world.characters["npc"].moves.values())}


def speakers(path: Path) -> Iterator[Speaker]:
    for section in path.read_text("utf-8").split("\n## ")[1:]:
        head, *rows = section.strip().splitlines()
        speaker, move = Speaker(*head.split()[:2]), None
        for row in rows:
            if row[0] in "+-":
                speaker.lines += [
                    (x, move if row[0] == "+" else None) for x in row[2:].split(" | ")
                ]
            else:
                move, _, examples = row.partition(":")
                speaker.examples[move] = [x.strip() for x in examples.split(" | ") if x.strip()]
        yield speaker
