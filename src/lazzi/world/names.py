"""What each name in a condition or effect stands for."""

from dataclasses import dataclass, field, replace

from lazzi.world import schema
from lazzi.world.campaign import AT, max_key
from lazzi.world.diagnostics import Code, KeyPath, Report, did_you_mean
from lazzi.world.model import (
    GENDER,
    GOLD,
    PLAYER,
    TALK,
    Slot,
    Value,
    holding,
    price_key,
    state_key,
    visits_key,
)

_FLAGS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_LIMIT = schema.MAX_NUMBER


def literal(text: str) -> Value:
    try:
        return int(text)
    except ValueError:
        return _FLAGS.get(text.casefold(), text)


def value_for(slot: Slot, name: str, text: str, path: KeyPath, report: Report) -> Value:
    """`text` as a value of `slot`. One that it cannot take is reported."""
    value = text if slot.kind == "choice" else literal(text)
    if not slot.allows(value):
        report_bad_value(slot, name, text, path, report)
    return value


def report_bad_value(slot: Slot, name: str, text: str, path: KeyPath, report: Report) -> None:
    hint = did_you_mean(text, slot.values)
    fix = f"It can be {slot.describe()}." + (f"\n  {hint}" if hint.startswith("Did") else "")
    report.add(path, Code.BAD_VALUE, f'{name} can never be "{text}"', fix, text)


@dataclass
class Names:
    file: schema.WorldFile
    report: Report
    slots: dict[str, Slot] = field(default_factory=dict)  # By the name an author writes.
    constants: dict[str, float] = field(default_factory=dict)
    opening: dict[str, Value] = field(default_factory=dict)
    # The state keys that a condition or a line reads.
    read: set[str] = field(default_factory=set)
    lore: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        for name, variable in self.file.variables.items():
            self._declare(name, self._variable(name, variable))
        player = self.file.player or schema.Player()
        self._holdings(PLAYER, player.gold, player.items, ("player", "items"))
        self._declare(GENDER, Slot(GENDER, "choice", player.gender, values=schema.GENDERS))
        self.lore.update(self.file.lore)
        campaign = self.file.campaign
        for name, stat in player.stats.items():
            high = _LIMIT if stat.max is None else stat.max
            low = -_LIMIT if stat.max is None else 0
            slot = Slot(f"player.stat.{name}", "number", stat.value, low, high)
            value_for(slot, name, str(stat.value), ("player", "stats", name, "value"), self.report)
            if stat.max is not None and campaign:
                slot = replace(
                    slot, high=high * campaign.bounds.max_growth // 100, cap=max_key(name)
                )
                self._declare(f"player.max_{name}", Slot(slot.cap, "number", high, 0, slot.high))
            elif stat.max is not None:
                self.constants[f"player.max_{name}"] = stat.max
            self._declare(f"player.{name}", slot)
        if campaign:
            start = campaign.start or next(iter(self.file.places))
            self.report.knows(("campaign", "start"), "place", start, self.file.places)
            self._declare(AT, Slot(AT, "choice", start, values=tuple(self.file.places)))
        for npc, character in self.file.characters.items():
            self._character(npc, character)

    def _declare(self, name: str, slot: Slot) -> None:
        self.slots[name] = slot
        self.opening[slot.key] = slot.start

    def _holdings(self, owner: str, gold: int, items: dict[str, int], path: KeyPath) -> None:
        self._declare(f"{owner}.gold", Slot(holding(owner, GOLD), "number", gold, 0))
        for item, count in items.items():
            if self.report.knows((*path, item), "item", item, self.file.items):
                self.opening[holding(owner, item)] = count

    def _character(self, npc: str, character: schema.Character) -> None:
        path = ("characters", npc)
        self._holdings(npc, character.gold, character.holds, (*path, "holds"))
        states = tuple(character.states) or ("idle",)
        kind = "any" if (*path, "states") in self.report.damaged else "choice"
        self._declare(f"{npc}.state", Slot(state_key(npc), kind, states[0], values=states))  # type: ignore[arg-type]
        affinity = Slot(f"player.affinity.{npc}", "number", character.affinity, -100, 100)
        self._declare(f"{npc}.affinity", affinity)
        self._declare(f"{npc}.visits", Slot(visits_key(npc), "number", 0, 0, _LIMIT))
        self.lore.update(f"{npc}.{name}" for name in (*character.lies, *character.beliefs))
        self.constants |= {f"{npc}.{trait}": value for trait, value in character.traits.items()}
        for item, price in character.sells.items():
            self.report.knows((*path, "sells", item), "item", item, self.file.items)
            slot = Slot(price_key(npc, item), "number", price, 0, _LIMIT)
            self._declare(f"{npc}.price.{item}", slot)
            self.opening.setdefault(holding(npc, item), 1)

    def _variable(self, name: str, variable: schema.Variable) -> Slot:
        path = ("variables", name)
        key = f"player.var.{name}" if variable.scope == "player" else name
        ranged = variable.min is not None or variable.max is not None
        first = literal(variable.start or "0")
        if path in self.report.damaged:
            return Slot(key, "any")
        if variable.values:
            if ranged:
                fix = "Keep values for a choice, or min and max for a number."
                self.report.add(path, Code.CONFLICT, f"{name} has both values and a range", fix)
            slot = Slot(key, "choice", variable.values[0], values=tuple(variable.values))
        elif isinstance(first, bool) and not ranged:
            slot = Slot(key, "flag", first)
        elif isinstance(first, str) and not ranged:
            fix = f"List them, as in `{name}: [{first}, other]`, or use a whole number."
            self.report.add(path, Code.MISSING, f"{name} does not say what values it takes", fix)
            return Slot(key, "any")
        else:
            low = -_LIMIT if variable.min is None else variable.min
            high = _LIMIT if variable.max is None else variable.max
            if low > high:
                self.report.add(path, Code.CONFLICT, f"{name} has min above max", "Swap them.")
                return Slot(key, "any")
            slot = Slot(key, "number", min(max(0, low), high), low, high)
        if variable.start is None:
            return slot
        start = value_for(slot, name, variable.start, (*path, "start"), self.report)
        return Slot(key, slot.kind, start, slot.low, slot.high, slot.values)

    def lore_id(self, written: str, speaker: str | None) -> str:
        """A speaker's own lie needs no name before it."""
        own = f"{speaker}.{written}"
        return own if own in self.lore else absolute(written, speaker)

    def is_thing(self, name: str, path: KeyPath) -> bool:
        """Whether it is gold or an item. If not, that is reported."""
        if name == GOLD or name in self.file.items:
            return True
        money = self.file.currency or schema.Thing()
        called = [*money.name.values(), *(a for row in money.aliases.values() for a in row)]
        if name.casefold() not in map(str.casefold, [*called, "money", "coins"]):
            return self.report.knows(path, "item", name, self.file.items)
        fix = "In rules, money is always `gold`. `currency` is what players see."
        self.report.add_at_key(path, Code.UNKNOWN_NAME, f'there is no item "{name}"', fix)
        return False

    def unknown(self, name: str, written: str, path: KeyPath) -> None:
        owner = name.partition(".")[0]
        if ("characters", owner) in self.report.damaged or (owner,) in self.report.damaged:
            return
        known = [*self.slots, *self.constants]
        # As `hp` for `player.hp`.
        meant = f"{PLAYER}.{name}" if f"{PLAYER}.{name}" in known else name
        fix = did_you_mean(meant, known, "Declare it under variables.")
        self.report.add(path, Code.UNKNOWN_NAME, f'nothing is called "{written}"', fix, written)


def moves_of(character: schema.Character) -> dict[str, schema.Move]:
    """The written moves, with talk and one for each thing on sale."""
    offered = {move.buy for move in character.moves.values()}
    moves = {TALK: schema.Move()} | character.moves
    for item in character.sells:
        if item not in offered:
            sale = moves.get(f"buy_{item}") or schema.Move()
            moves[f"buy_{item}"] = sale.model_copy(update={"buy": item})
    return moves


def move_ids(character: schema.Character) -> list[str]:
    return [*moves_of(character), *character.tones]


def absolute(name: str, speaker: str | None) -> str:
    return f"{speaker}{name[4:]}" if speaker and name.startswith("self.") else name
