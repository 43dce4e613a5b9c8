"""Find sealed words in text that a player or a model could see while they are sealed."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from lazzi.authoring.cases import Cases
from lazzi.authoring.reach import blockers, written_rules
from lazzi.rules.evaluate import Lookup, holds
from lazzi.validation import Secrets
from lazzi.world.build import PLACEHOLDER, spaced
from lazzi.world.campaign import Campaign
from lazzi.world.diagnostics import Code, KeyPath, Report
from lazzi.world.lore import place_of
from lazzi.world.model import (
    Add,
    Assign,
    Character,
    Const,
    Effect,
    Expression,
    Lines,
    Local,
    Move,
    Op,
    Read,
    Text,
    Transfer,
    Value,
    World,
    holding,
    state_key,
)
from lazzi.world.names import literal


@dataclass(frozen=True, slots=True)
class Shown:
    """Text that is seen only when all of `when` hold and none of `unless`, after `effects`."""

    path: KeyPath
    text: Text | Lines
    when: Sequence[Expression | None] = ()
    unless: Sequence[Expression | None] = ()
    effects: Sequence[Effect] = ()
    move: Move | None = None


def check_leaks(world: World, cases: Cases, report: Report) -> None:
    if any(entry.words.by_locale for entry in world.lore.values()):
        report_leaks(
            world, report, Secrets(world).find, "a sealed word", partial(only_once_open, cases)
        )


def report_leaks(
    world: World,
    report: Report,
    find: Callable[[str], Iterable[str]],
    what: str,
    safe: Callable[[Shown, Expression], bool],
) -> None:
    for shown in (each for part in _everything(world) for each in (part, *_filled(world, part))):
        for path, text in _rows(shown, report):
            for name in find(text):
                until = world.lore[name].until
                if until and safe(shown, until):
                    continue
                fix = "Keep it in the lore entry alone"
                fix += f", or in an outcome with `when: {until.source}`." if until else "."
                report.add(path, Code.LEAK, f'{what} of "{name}" is in open text', fix)


def _filled(world: World, shown: Shown) -> Iterator[Shown]:
    """Each value that a {placeholder} in the text can put into it."""
    for name in set(PLACEHOLDER.findall(str(shown.text.by_locale))) & world.variables.keys():
        variable = world.variables[name]
        key = variable.slot.key
        assigned = [e.value for e in shown.effects if isinstance(e, Assign) and e.key == key]
        for value in map(str, assigned[-1:] or variable.slot.values):
            when = shown.when if assigned else [*shown.when, *_equals(key, value)]
            yield replace(
                shown, text=variable.names.get(value) or Local({}, spaced(value)), when=when
            )


def _rows(shown: Shown, report: Report) -> Iterator[tuple[KeyPath, str]]:
    # A name or label that is not written is made from the id.
    if not shown.text.by_locale and isinstance(shown.text.default, str):
        yield shown.path, shown.text.default
    for locale, text in shown.text.by_locale.items():
        path = (*shown.path, locale)
        path = path if report.holds_key(path) else shown.path
        if isinstance(text, str):
            yield path, text
        else:
            yield from (((*path, index), row) for index, row in enumerate(text))


def only_once_open(cases: Cases, shown: Shown, until: Expression) -> bool:
    if not shown.effects and any(when and when.root == until.root for when in shown.when):
        return True
    states = cases.of([until, *shown.when, *shown.unless], shown.move, shown.effects)
    return states is not None and all(
        holds(until, _after(get, shown.effects))
        for get in states
        if all(holds(when, get) for when in shown.when)
        and not any(holds(other, get) for other in shown.unless)
    )


def _after(get: Lookup, effects: Sequence[Effect]) -> Lookup:
    def read(key: str) -> Value:
        value = get(key)
        for effect in effects:
            if isinstance(effect, Assign) and effect.key == key:
                value = effect.value
            elif isinstance(effect, Add) and effect.slot.key == key:
                value = effect.slot.clamp(int(value) + effect.amount)
            elif isinstance(effect, Transfer) and key == holding(effect.target, effect.thing):
                value = int(value) + effect.amount
            elif isinstance(effect, Transfer) and key == holding(effect.source, effect.thing):
                value = int(value) - effect.amount
        return value

    return read


def _equals(key: str, value: Value) -> list[Expression | None]:
    return [Expression("", Op("==", (Read(key), Const(value))))]


def _everything(world: World) -> Iterator[Shown]:
    for key in ("title", "intro", "setting"):
        yield Shown((key,), getattr(world, key))
    yield Shown(("currency", "name"), world.currency.name)
    for section, facts in (("facts", world.facts), ("endings", world.endings)):
        yield from (Shown((section, n, "say"), f.say, [f.when]) for n, f in enumerate(facts))
    for name, variable in world.variables.items():
        slot = variable.slot
        for section, texts in (("facts", variable.facts), ("names", variable.names)):
            for value, text in texts.items() if not variable.hidden else ():
                when = _equals(slot.key, value if slot.kind == "choice" else literal(value))
                yield Shown(("variables", name, section, value), text, when)
    for entry in world.lore.values():
        truth, cover = place_of(entry)
        yield Shown(cover, entry.cover)
        if entry.until or not entry.sealed:
            yield Shown(truth, entry.text, [entry.until])
    yield Shown(("player", "name"), world.player_name)
    yield from (Shown(("scenes", g.id, "name"), g.name, [g.when]) for g in world.groups.values())
    for section, things in (("places", world.places), ("items", world.items)):
        for name, thing in things.items():
            if thing.about.by_locale:
                yield Shown((section, name, "about"), thing.about)
                yield Shown((section, name, "name"), thing.name)
    for character in world.characters.values():
        yield from _of_character(world, character)
    if world.campaign:
        yield from _of_campaign(world, world.campaign)


def _of_campaign(world: World, campaign: Campaign) -> Iterator[Shown]:
    # A place is named on the map as soon as a road leads to it, barred or not.
    yield from (Shown(("places", id, "name"), each.name) for id, each in world.places.items())
    yield Shown(("campaign", "names"), campaign.names)
    parts: dict[str, tuple[Mapping[str, object], tuple[str, ...]]] = {
        "seeds": (campaign.seeds, ("text",)),
        "callings": (campaign.callings, ("name", "about")),
        "styles": (campaign.styles, ("name", "block", "reminder")),
    }
    for section, (entries, keys) in parts.items():
        for id, entry in entries.items():
            yield from (Shown(("campaign", section, id, k), getattr(entry, k)) for k in keys)


def _of_character(world: World, character: Character) -> Iterator[Shown]:
    path = ("characters", character.id)
    for key in ("name", "persona", "examples", "lines"):
        yield Shown((*path, key), getattr(character, key))
    if place := world.places.get(character.at or ""):
        yield Shown(("places", place.id, "name"), place.name)
    for name, text in character.states.items():
        yield Shown((*path, "states", name), text, _equals(state_key(character.id), name))
    for move in character.moves.values():
        if not move.hidden:
            yield Shown((*path, "moves", move.id, "label"), move.label, [move.when])
        if item := world.items.get(move.buy or ""):
            yield Shown(("items", item.id, "name"), item.name, [move.when])
        for at, rule in written_rules(move):
            scene = ([move.when, rule.when], [e.when for e in blockers(move, rule)], rule.effects)
            wording = rule.wording
            parts: dict[str, Text | Lines] = {"lines": wording.lines, "tone": wording.tone}
            if wording.mention:
                parts["mention"] = Local({"": f"{{{wording.mention}}}"}, "")
            for key, part in (parts | {rule.outcome.value: wording.intent}).items():
                yield Shown((*at, key), part, *scene, move)
