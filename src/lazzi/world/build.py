"""Turn a well-shaped file into a World, checking every name it uses."""

import keyword
import re
from collections.abc import Iterable
from typing import TypeVar

from lazzi.languages import locale_code
from lazzi.world import model, schema
from lazzi.world.conditions import Parser
from lazzi.world.diagnostics import Code, KeyPath, Report
from lazzi.world.model import GOLD, KNOWS, NOBODY, PLAYER, Expression, Lines, Local, Text
from lazzi.world.names import Names, absolute, value_for

T = TypeVar("T")
PLACEHOLDER = re.compile(r"\{([\w.]+)\}")
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,14})(\.\d{1,15})?")
_RESERVED = {PLAYER, NOBODY, GOLD, "self", "roll", "true", "false"}


def is_reserved(name: str, in_conditions: bool = True) -> bool:
    return name in _RESERVED or (in_conditions and keyword.iskeyword(name))


class Builder:
    """The parts that every section shares: ids, texts, conditions and effects."""

    def __init__(self, file: schema.WorldFile, report: Report) -> None:
        self.file, self.report = file, report
        self.locales = tuple(map(locale_code, file.locales)) or ("en",)
        self.names = Names(file, report)
        # The lore that an outcome or event reveals, and which characters tell it.
        self.told: dict[str, set[str]] = {}
        # Where each line id that an author chose is written.
        self.line_ids: dict[str, KeyPath] = {}
        # The entries of the `lines` section that have found their line.
        self.reworded: set[str] = set()

    def ids(self, path: KeyPath, names: Iterable[str], *, in_conditions: bool = False) -> None:
        for name in names:
            taken = is_reserved(name, in_conditions)
            if taken or not (
                name.isidentifier() if in_conditions else re.fullmatch(r"[\w-]+", name)
            ):
                why = "is reserved" if taken else "cannot be an id"
                fix = "Use letters, digits and _, as in old_mill. What players see goes in name."
                self.report.add_at_key((*path, name), Code.BAD_ID, f'"{name}" {why}', fix)

    def _local(self, written: dict[str, T], path: KeyPath, empty: T) -> Local[T]:
        found = {(locale_code(code) or self.locales[0]): value for code, value in written.items()}
        for code in found:
            if code not in self.locales:
                message = f'"{code}" is not one of this world\'s locales'
                fix = 'Add it to `locales`. If this is text holding ": ", put quotes round it.'
                self.report.add_at_key((*path, code), Code.UNKNOWN_KEY, message, fix)
        found = {code: value for code, value in found.items() if value}
        return Local(found, found.get(self.locales[0], next(iter(found.values()), empty)))

    def text(self, written: dict[str, str], path: KeyPath, default: str = "") -> Text:
        return self._local({k: text.strip() for k, text in written.items()}, path, default)

    def lines(self, written: dict[str, list[str]], path: KeyPath) -> Lines:
        kept = {k: tuple(filter(None, map(str.strip, rows))) for k, rows in written.items()}
        return self._local(kept, path, tuple[str, ...]())

    def placeholders(
        self, texts: Iterable[str], path: KeyPath, speaker: str, known: Iterable[str] = ()
    ) -> None:
        for name in (name for text in texts for name in PLACEHOLDER.findall(text)):
            if slot := self.names.slots.get(absolute(name, speaker)):
                self.names.read.add(slot.key)
            elif name not in (PLAYER, "self", *known):
                self.report.knows(path, "variable", name, [*self.file.variables, PLAYER, *known])

    def emotion(self, name: str | None, path: KeyPath) -> str:
        if name:
            self.report.knows(path, "emotion", name, self.file.emotions)
        return name or ""

    def reveals(self, written: list[str], path: KeyPath, speaker: str | None) -> list[str]:
        """The ids of lore that the player learns."""
        ids = [self.names.lore_id(name, speaker) for name in written]
        known = [
            name
            for index, name in enumerate(ids)
            if self.report.knows((*path, index), "lore entry", name, self.names.lore)
        ]
        for name in known:
            self.told.setdefault(name, set())
        return known

    def condition(
        self, source: str | None, path: KeyPath, speaker: str | None = None, rolled: bool = False
    ) -> Expression | None:
        if source is None:
            return None
        return Parser(self.names, path, speaker, rolled).parse(source, "flag")

    def number(self, source: str, path: KeyPath, speaker: str, rolled: bool) -> Expression:
        return Parser(self.names, path, speaker, rolled).parse(source, "number")

    def effects(
        self, written: list[schema.Effect], path: KeyPath, speaker: str | None
    ) -> tuple[model.Effect, ...]:
        return tuple(
            effect
            for index, step in enumerate(written)
            for effect in self._effect(step, (*path, index), speaker)
        )

    def _effect(
        self, step: schema.Effect, path: KeyPath, speaker: str | None
    ) -> Iterable[model.Effect]:
        other = step.by or speaker or NOBODY
        if other != NOBODY:
            self.report.knows((*path, "by"), "character", other, self.file.characters)
        for key, source, target in (("take", PLAYER, other), ("give", other, PLAYER)):
            for thing, amount in getattr(step, key).items():
                if self.names.is_thing(thing, (*path, key, thing)):
                    yield model.Transfer(thing, amount, source, target)
        for name, text in step.set.items():
            if slot := self._target(name, (*path, "set", name), speaker):
                yield model.Assign(
                    slot.key, value_for(slot, name, text, (*path, "set", name), self.report)
                )
        for name, amount in step.add.items():
            if slot := self._target(name, (*path, "add", name), speaker):
                if slot.kind in ("choice", "flag"):
                    fix = f"Use `set`: it can be {slot.describe()}."
                    self.report.add_at_key(
                        (*path, "add", name), Code.MISMATCH, f"{name} is not a number", fix
                    )
                yield model.Add(slot, amount)
        if step.become is not None and (
            slot := self._target(f"{other}.state", (*path, "become"), None)
        ):
            state = value_for(slot, f"{other}.state", step.become, (*path, "become"), self.report)
            yield model.Assign(slot.key, state)
        for name in self.reveals(step.learn, (*path, "learn"), speaker):
            yield model.Assign(KNOWS + name, 1)
        for name, given in step.emit.items():
            yield model.Emit(name, {key: _typed(text) for key, text in (given or {}).items()})

    def _target(self, written: str, path: KeyPath, speaker: str | None) -> model.Slot | None:
        name = absolute(written, speaker)
        slot = self.names.slots.get(name)
        if slot is None:
            self.names.unknown(name, written, path)
        elif name.endswith(".gold"):
            fix = "Write `give: {gold: 5}` or `take: {gold: 5}`."
            self.report.add_at_key(path, Code.CONFLICT, "gold only moves between owners", fix)
        return slot

    def thing(self, name: str, thing: schema.Thing, path: KeyPath, default: str) -> model.Thing:
        return model.Thing(
            name,
            self.text(thing.name, (*path, "name"), default),
            self.lines(thing.aliases, (*path, "aliases")),
            self.text(thing.about, (*path, "about")),
        )


def once(
    key: str, when: Expression | None, effects: tuple[model.Effect, ...]
) -> tuple[Expression, tuple[model.Effect, ...]]:
    """The same condition and effects, but spent by their first use."""
    key = f"player.once.{key}"
    unspent = model.compare("times used", key, "==", 0)
    return model.joined("and", when, unspent), (*effects, model.Assign(key, 1))


def _typed(text: str) -> model.Value:
    if number := _NUMBER.fullmatch(text):
        return float(text) if number[2] else int(text)
    return {"true": True, "false": False}.get(text.casefold(), text)


def spaced(name: str) -> str:
    return name.replace("_", " ")
