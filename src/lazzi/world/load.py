"""Find a world's files and assemble the World."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

import regex

from lazzi.errors import CommandError
from lazzi.world import model, schema
from lazzi.world.build import PLACEHOLDER, Builder, once, spaced
from lazzi.world.campaigns import build_campaign, with_defaults
from lazzi.world.characters import build_character
from lazzi.world.claims import build_goals, build_invariants, build_owned
from lazzi.world.diagnostics import Code, Report, Span, did_you_mean
from lazzi.world.lore import build_lore
from lazzi.world.names import value_for
from lazzi.world.portraits import check_portraits
from lazzi.world.shape import fit
from lazzi.world.sheets import spread
from lazzi.world.source import read_data, read_sources
from lazzi.world.templates import expand
from lazzi.world.words import check_sheet_lines

BUNDLED = Path(__file__).parent.parent / "worlds"
# A path, a bundled world's name, or what a world file holds as a dict.
Source = str | Path | Mapping[str, Any]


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


def read_world(
    world: Source, unsaved: Mapping[Path, bytes] | None = None
) -> tuple[model.World, Report]:
    """The world, and what is wrong with it. Only a world with no findings may be played."""
    if isinstance(world, Mapping):
        return _build(*read_data(world), "")
    path = locate(world)
    built, report = _build(*read_sources(path, unsaved), path.resolve().stem)
    built = replace(built, folder=(path if path.is_dir() else path.parent).resolve())
    check_portraits(built, report)
    return built, report


def stored_world(source: str) -> model.World:
    """The world again, from the `source` that a save keeps."""
    return _build(json.loads(source), Report(Span("<saved world>")), "")[0]


def builder_of(world: model.World, report: Report) -> Builder:
    """For reading conditions about a world that stand in another file."""
    own = Report(Span("<saved world>"))
    builder = Builder(_file(json.loads(world.source), own), own)
    builder.report = builder.names.report = report
    return builder


def _file(data: dict[str, Any], report: Report) -> schema.WorldFile:
    return with_defaults(spread(fit(schema.WorldFile, expand(data, report), report), report))


def _build(data: dict[str, Any], report: Report, title: str) -> tuple[model.World, Report]:
    file = _file(data, report)
    b = Builder(file, report)
    b.ids(("variables",), file.variables, in_conditions=True)
    b.ids(("characters",), file.characters, in_conditions=True)
    for section in ("places", "items", "lore", "events", "scenes"):
        b.ids((section,), getattr(file, section))
    stats = file.player.stats if file.player else {}
    b.ids(("player", "stats"), stats, in_conditions=True)
    if not file.characters:
        fix = "Add `characters:` with a name and a persona, or run `lazzi new`."
        report.add((), Code.MISSING, "the world has no characters", fix)
    _check_locales(b)
    characters = {npc: build_character(b, npc, each) for npc, each in file.characters.items()}
    transitions = [step for character in characters.values() for step in character.transitions]
    events = {name: _event(b, name, each, transitions) for name, each in file.events.items()}
    content = file.content or schema.Content()
    source = json.dumps(data, ensure_ascii=False, separators=(",", ":"))
    built = model.World(
        title=b.text(file.title, ("title",), title),
        intro=b.text(file.intro, ("intro",)),
        setting=b.text(file.setting, ("setting",)),
        locales=b.locales,
        canon=file.canon,
        long_replies=file.replies == "long",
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
        lore=build_lore(b),
        characters=characters,
        events=events,
        endings=_facts(b, "endings", file.endings),
        groups={name: _group(b, name, each) for name, each in file.scenes.items()},
        actions=file.actions,
        emotions=tuple(file.emotions),
        player_name=b.text(file.player.name if file.player else {}, ("player", "name")),
        invariants=build_invariants(b),
        goals=build_goals(b),
        campaign=build_campaign(b),
        game_owns=build_owned(b),
        keys={name: slot.key for name, slot in b.names.slots.items()},
        # Last, once every condition has been read.
        counted=frozenset(key for key in b.names.read if key.startswith(model.TALLIES)),
        slots={slot.key: slot for slot in b.names.slots.values()},
        opening=b.names.opening,
        source=source,
        version=hashlib.sha256(source.encode()).hexdigest(),
    )
    check_sheet_lines(b)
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


def _event(
    b: Builder, name: str, event: schema.Event, transitions: list[model.Transition]
) -> model.Event:
    when = b.condition(event.when, ("events", name, "when"))
    effects = b.effects(event.do, ("events", name, "do"), None)
    if event.once:
        when, effects = once(name, when, effects)
    return model.Event(name, when, effects, tuple(t for t in transitions if name in t.on))


def _group(b: Builder, name: str, scene: schema.Scene) -> model.Group:
    path = ("scenes", name)
    if name in b.file.characters:
        b.report.add_at_key(path, Code.DUPLICATE, f'"{name}" is also a character', "Rename one.")
    if not scene.cast:
        b.report.add(path, Code.MISSING, f"{name} has no cast", "List its characters in `cast`.")
    for index, npc in enumerate(scene.cast):
        b.report.knows((*path, "cast", index), "character", npc, b.file.characters)
    answers = tuple(
        (b.condition(answer.when, (*path, "answers", index, "when")), answer.who)
        for index, answer in enumerate(scene.answers)
        if b.report.knows((*path, "answers", index, "who"), "cast member", answer.who, scene.cast)
    )
    title = b.text(scene.name, (*path, "name"), spaced(name).capitalize())
    cast = tuple(dict.fromkeys(scene.cast))
    return model.Group(name, title, cast, b.condition(scene.when, (*path, "when")), answers)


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
