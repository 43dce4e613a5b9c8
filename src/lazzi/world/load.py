"""Find a world's files and assemble the World."""

import hashlib
import json
from pathlib import Path

import regex

from lazzi.errors import CommandError
from lazzi.world import model, schema
from lazzi.world.build import PLACEHOLDER, Builder, spaced
from lazzi.world.characters import build_character
from lazzi.world.diagnostics import Code, Report, did_you_mean
from lazzi.world.names import value_for
from lazzi.world.shape import fit
from lazzi.world.source import read_sources

BUNDLED = Path(__file__).parent.parent / "worlds"


def locate(world: str | Path) -> Path:
    """A path, or else the name of a bundled world."""
    bundled = {path.name: path for path in BUNDLED.iterdir()}
    try:
        if str(world) and Path(world).exists():
            return Path(world)
    except (OSError, ValueError) as error:
        raise CommandError(f"The world's path cannot be used: {error}") from error
    if str(world) in bundled:
        return bundled[str(world)]
    hint = did_you_mean(str(world), bundled, "Or give the path of a YAML file or folder.")
    raise CommandError(f'There is no world at "{world}". {hint}')


def read_world(world: str | Path) -> tuple[model.World, Report]:
    """The world, and what is wrong with it. Only a world with no findings may be played."""
    path = locate(world)
    data, report = read_sources(path)
    file = fit(data, report)
    b = Builder(file, report)
    b.ids(("variables",), file.variables, in_conditions=True)
    b.ids(("characters",), file.characters, in_conditions=True)
    for section in ("places", "items", "lore", "events"):
        b.ids((section,), getattr(file, section))
    stats = file.player.stats if file.player else {}
    b.ids(("player", "stats"), stats, in_conditions=True)
    if not file.characters:
        fix = "Add `characters:` with a name and a persona, or run `lazzi new`."
        report.add((), Code.MISSING, "the world has no characters", fix)
    _check_locales(b)
    characters = {npc: build_character(b, npc, each) for npc, each in file.characters.items()}
    transitions = [step for character in characters.values() for step in character.transitions]
    content = file.content or schema.Content()
    source = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    built = model.World(
        title=b.text(file.title, ("title",), path.resolve().stem),
        intro=b.text(file.intro, ("intro",)),
        setting=b.text(file.setting, ("setting",)),
        locales=b.locales,
        canon=file.canon,
        openers=file.openers,
        content=model.Content(
            content.enabled,
            b.lines(content.block, ("content", "block")),
            b.lines(content.allow, ("content", "allow")),
        ),
        currency=b.thing(model.GOLD, file.currency or schema.Thing(), ("currency",), ""),
        variables={name: _variable(b, name, each) for name, each in file.variables.items()},
        stats={name: b.names.slots[f"player.{name}"] for name in stats},
        facts=_facts(b, "facts", file.facts),
        places={k: b.thing(k, v, ("places", k), spaced(k)) for k, v in file.places.items()},
        items={k: b.thing(k, v, ("items", k), spaced(k)) for k, v in file.items.items()},
        lore={name: _lore(b, name, entry) for name, entry in file.lore.items()},
        characters=characters,
        events={
            name: model.Event(
                name,
                b.condition(event.when, ("events", name, "when")),
                b.effects(event.do, ("events", name, "do"), None),
                tuple(step for step in transitions if name in step.on),
            )
            for name, event in file.events.items()
        },
        endings=_facts(b, "endings", file.endings),
        slots={slot.key: slot for slot in b.names.slots.values()},
        opening=b.names.opening,
        source=source,
        version=hashlib.sha256(source.encode()).hexdigest(),
    )
    return built, report


def _check_locales(b: Builder) -> None:
    for index, code in enumerate(b.locales):
        if not regex.fullmatch(r"[a-z]{2,3}(-\w+)*", code):
            fix = "Write its code, such as en, ru, it or zh."
            b.report.add(
                ("locales", index), Code.BAD_VALUE, f'"{code}" is not a language code', fix
            )
    if "locales" in b.file.model_fields_set:
        return
    for npc, character in b.file.characters.items():
        letters = regex.findall(r"\p{L}", character.persona.get("", ""))
        if len(regex.findall(r"\P{Latin}", "".join(letters))) > len(letters) / 2:
            fix = "Name the language at the top of the world, as in `locales: [ru]`."
            b.report.add(("characters", npc, "persona"), Code.CONFLICT, "this is not English", fix)
            return


def _facts(b: Builder, section: str, facts: list[schema.Fact]) -> tuple[model.Fact, ...]:
    for n, fact in enumerate(facts):
        if any(PLACEHOLDER.search(text) for text in fact.say.values()):
            fix = "Write one entry for each value, with its own `when`."
            b.report.add(
                (section, n, "say"), Code.CONFLICT, "only outcomes and lines fill in {names}", fix
            )
    return tuple(
        model.Fact(b.condition(f.when, (section, n, "when")), b.text(f.say, (section, n, "say")))
        for n, f in enumerate(facts)
    )


def _variable(b: Builder, name: str, variable: schema.Variable) -> model.Variable:
    path, slot = ("variables", name), b.names.slots[name]

    def key(section: str, text: str) -> str:
        return model.spell(value_for(slot, name, text, (*path, section, text), b.report))

    facts = {key("facts", k): b.text(v, (*path, "facts", k)) for k, v in variable.facts.items()}
    names = {key("names", k): b.lines(v, (*path, "names", k)) for k, v in variable.names.items()}
    return model.Variable(name, slot, variable.hidden, facts, names)


def _lore(b: Builder, name: str, entry: schema.Lore) -> model.Lore:
    path = ("lore", name)
    for index, npc in enumerate(entry.known_by):
        b.report.knows((*path, "known_by", index), "character", npc, b.file.characters)
    for index, link in enumerate(entry.links):
        b.report.knows((*path, "links", index), "lore entry", link, b.file.lore)
    if not entry.text:
        b.report.add(path, Code.MISSING, f"{name} has no text", "Add `text:` with the fact itself.")
    return model.Lore(
        id=name,
        text=b.text(entry.text, (*path, "text")),
        topics=b.lines(entry.topics, (*path, "topics")),
        known_by=frozenset(entry.known_by),
        links=tuple(entry.links),
        # Whoever names secret words or a cover story means a secret, even without saying so.
        sealed=entry.sealed or entry.until is not None or bool(entry.words or entry.cover),
        until=b.condition(entry.until, (*path, "until")),
        words=b.lines(entry.words, (*path, "words")),
        cover=b.text(entry.cover, (*path, "cover")),
    )
