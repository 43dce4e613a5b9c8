"""Build the lore, lies and mistaken beliefs included. Call it once all outcomes are built."""

from lazzi.world import schema
from lazzi.world.build import Builder
from lazzi.world.diagnostics import Code, KeyPath
from lazzi.world.model import KNOWS, Expression, Lore, compare, joined


def build_lore(b: Builder) -> dict[str, Lore]:
    lore = {name: _entry(b, name, entry) for name, entry in b.file.lore.items()}
    for npc, character in b.file.characters.items():
        for section, lies in (("lies", character.lies), ("beliefs", character.beliefs)):
            b.ids(("characters", npc, section), lies)
            for name, lie in lies.items():
                path = ("characters", npc, section, name)
                if f"{npc}.{name}" in lore:
                    message = f'"{name}" is both a lie and a belief'
                    b.report.add_at_key(path, Code.DUPLICATE, message, "Rename one.")
                lore[f"{npc}.{name}"] = _lie(b, npc, name, lie, path, section == "beliefs")
    return lore


def place_of(entry: Lore) -> tuple[KeyPath, KeyPath]:
    """Where its text and its cover are written."""
    if not entry.lie:
        return ("lore", entry.id, "text"), ("lore", entry.id, "cover")
    npc, name = entry.id.split(".", 1)
    path = ("characters", npc, "beliefs" if entry.mistaken else "lies", name)
    return (*path, "truth"), (*path, "says")


def _entry(b: Builder, name: str, entry: schema.Lore) -> Lore:
    path = ("lore", name)
    for index, npc in enumerate(entry.known_by):
        b.report.knows((*path, "known_by", index), "character", npc, b.file.characters)
    for index, link in enumerate(entry.links):
        b.report.knows((*path, "links", index), "lore entry", link, b.file.lore)
    if not entry.text:
        b.report.add(path, Code.MISSING, f"{name} has no text", "Add `text:` with the fact itself.")
    until = _until(b, name, b.condition(entry.until, (*path, "until")))
    return Lore(
        id=name,
        text=b.text(entry.text, (*path, "text")),
        topics=b.lines(entry.topics, (*path, "topics")),
        known_by=frozenset([*entry.known_by, *b.told.get(name, ())]),
        links=tuple(entry.links),
        # Whoever names secret words or a cover story means a secret, even without saying so.
        sealed=entry.sealed or until is not None or bool(entry.words or entry.cover),
        until=until,
        words=b.lines(entry.words, (*path, "words")),
        cover=b.text(entry.cover, (*path, "cover")),
    )


def _lie(b: Builder, npc: str, name: str, lie: schema.Lie, path: KeyPath, mistaken: bool) -> Lore:
    if not (lie.says and lie.truth):
        fix = "Write both as the character would say them."
        b.report.add(path, Code.MISSING, f"{name} needs says and truth", fix)
    id = f"{npc}.{name}"
    if others := b.told.get(id, set()) - {npc}:
        fix = f"Give {min(others)} a lore entry of their own to tell, and name it in `until`."
        b.report.add_at_key(path, Code.CONFLICT, f"only {npc} can own up to {name}", fix)
    return Lore(
        id=id,
        text=b.text(lie.truth, (*path, "truth")),
        topics=b.lines(lie.topics, (*path, "topics")),
        known_by=frozenset([npc]),
        links=(),
        sealed=True,
        until=_until(b, id, b.condition(lie.until, (*path, "until"), npc)),
        words=b.lines(lie.words, (*path, "words")),
        cover=b.text(lie.says, (*path, "says")),
        lie=True,
        mistaken=mistaken,
    )


def _until(b: Builder, id: str, written: Expression | None) -> Expression | None:
    """What an outcome reveals is sealed until then, or the model could give it away for free."""
    if id not in b.told:
        return written
    return joined("or", written, compare(f'player.knows("{id}")', KNOWS + id, ">", 0))
