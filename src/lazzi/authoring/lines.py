"""List a world's authored lines, for those who record and animate them."""

from collections.abc import Iterator

from lazzi.world.model import Line, World


def authored_lines(world: World) -> Iterator[dict[str, str]]:
    seen = set()
    for npc, character in world.characters.items():
        wordings = (rule.wording for move in character.moves.values() for rule in move.rules)
        sources = [(character.lines, ""), *((each.lines, each.emotion) for each in wordings)]
        for lines, emotion in sources:
            for locale, line in ((k, row) for k, rows in lines.by_locale.items() for row in rows):
                if isinstance(line, Line) and (line.id, locale) not in seen:
                    seen.add((line.id, locale))
                    tag = line.emotion or emotion or world.emotion_of(npc)
                    yield {
                        "id": line.id,
                        "npc": npc,
                        "locale": locale,
                        "emotion": tag,
                        "text": line,
                    }
