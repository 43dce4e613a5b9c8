"""Build one of the player's moves, and its outcomes."""

from dataclasses import replace

from lazzi.world import schema
from lazzi.world.build import Builder, once, spaced
from lazzi.world.diagnostics import Code, KeyPath
from lazzi.world.model import (
    GOLD,
    KNOWS,
    PLAYER,
    TALK,
    Add,
    Assign,
    Effect,
    Expression,
    Move,
    Outcome,
    Pay,
    Read,
    Roll,
    Rule,
    Transfer,
    Wording,
    compare,
    joined,
    times_key,
)
from lazzi.world.trade import trade_rules
from lazzi.world.words import build_wording, check_verbatim


def build_move(
    b: Builder, npc: str, name: str, move: schema.Move, welcome: Expression | None
) -> Move:
    path = ("characters", npc, "moves", name)
    _check(b, name, move, path)
    rules = [_rule(b, npc, name, move, index) for index in range(len(move.outcomes))]
    sells = b.file.characters[npc].sells
    if move.buy and b.report.knows((*path, "buy"), "item for sale", move.buy, sells):
        trade = trade_rules(npc, name, move.buy, welcome)
        # Written outcomes may word a sale, but not make one to a customer who is barred.
        rules = [*trade[:1], *rules, *trade[1:]] if welcome else rules + trade
    # Something must answer when no written outcome applies.
    last = Outcome.TALK if name == TALK else Outcome.REFUSE
    rules.append(Rule(f"{npc}.{name}.otherwise", last, Wording(stock=last.value)))
    when = b.condition(move.when, (*path, "when"), npc)
    if move.once:
        b.names.read.add(key := times_key(npc, name))
        when = joined("and", when, compare(f'{npc}.times("{name}")', key, "==", 0))
    costly = any(_costs(effect) for rule in rules for effect in rule.effects)
    return Move(
        id=name,
        label=b.text(move.label, (*path, "label"), "" if move.buy else spaced(name).capitalize()),
        phrases=b.lines(move.phrases, (*path, "phrases")),
        rules=tuple(rules),
        when=when,
        roll=_roll(b, npc, move.roll, (*path, "roll")) if move.roll else None,
        buy=move.buy,
        spoken=b.lines(move.spoken, (*path, "spoken")),
        keywords=b.lines(move.keywords, (*path, "keywords")),
        hidden=move.hidden,
        endless=move.endless,
        confirm=move.confirm or costly or move.roll is not None,
    )


def _check(b: Builder, name: str, move: schema.Move, path: KeyPath) -> None:
    special = move.roll or move.buy or move.when or move.once or move.spoken or move.hidden
    if name == TALK and (special or any(o.do or o.tells for o in move.outcomes)):
        fix = "Put do, tells, roll, buy, spoken and when on a move of its own."
        b.report.add(path, Code.CONFLICT, "talk is always open and changes nothing", fix)
    if name != TALK and not (move.outcomes or move.buy):
        b.report.add(path, Code.MISSING, f"{name} has no outcomes", "Add `outcomes:` or `buy:`.")
    if move.keywords and not move.spoken:
        fix = "Add `spoken:` with a few things that a player might say."
        b.report.add(path, Code.MISSING, f"{name} has keywords, but is not spoken", fix)
    ids = [outcome.id for outcome in move.outcomes]
    for index, id in enumerate(ids):
        if id and (id in ids[:index] or id.isdigit()):
            fix = "Give each outcome of a move a word of its own."
            b.report.add((*path, "outcomes", index, "id"), Code.BAD_ID, f'"{id}" is taken', fix)


def _costs(effect: Effect) -> bool:
    """Whether the player may be the poorer for it."""
    if isinstance(effect, Add):
        return effect.amount < 0 and effect.slot.key.startswith("player.stat.")
    if isinstance(effect, Assign):
        return effect.key.startswith("player.stat.")
    return isinstance(effect, Pay) or (isinstance(effect, Transfer) and effect.source == PLAYER)


def _roll(b: Builder, npc: str, roll: schema.Roll, path: KeyPath) -> Roll:
    stats = b.file.player.stats if b.file.player else {}
    stat = None
    if roll.stat and b.report.knows((*path, "stat"), "player stat", roll.stat, stats):
        stat = b.names.slots[f"player.{roll.stat}"].key
    return Roll(roll.die, stat, b.number(roll.against, (*path, "against"), npc, False))


def _rule(b: Builder, npc: str, name: str, move: schema.Move, index: int) -> Rule:
    path = ("characters", npc, "moves", name, "outcomes", index)
    written, rolled = move.outcomes[index], move.roll is not None
    kinds = [kind for kind in ("accept", "refuse", "talk") if getattr(written, kind) is not None]
    if len(kinds) > 1 or not (kinds or written.tells):
        code = Code.CONFLICT if kinds else Code.MISSING
        fix = "Write one of them, followed by what the character means to say."
        b.report.add(path, code, "an outcome needs exactly one of accept, refuse and talk", fix)
    kind = kinds[0] if kinds else "talk"
    known = ("item", "price", "currency") if move.buy else ()
    tells = b.reveals(written.tells, (*path, "tells"), npc)
    for lore in tells:
        b.told[lore].add(npc)
    wording = build_wording(b, npc, written, kind, path, known)
    stock = "sold" if move.buy and kind == "accept" else kind
    wording = replace(wording, stock=stock, tells=tuple(tells), once=written.once)
    check_verbatim(b, wording, path)
    effects = b.effects(written.do, (*path, "do"), npc)
    if move.buy and kind == "accept":
        effects = _with_sale(effects, npc, move.buy)
    effects += tuple(Assign(KNOWS + lore, 1) for lore in tells)
    # A condition that was too malformed to keep must not look like "always".
    lost = Expression("?", Read("?")) if path in b.report.damaged else None
    when = b.condition(written.when, (*path, "when"), npc, rolled) or lost
    if written.once:
        # Counted among its own kind, so that adding other outcomes leaves a spent one spent.
        place = sum(each.once and not each.id for each in move.outcomes[: index + 1])
        when, effects = once(f"{npc}.{name}.{written.id or place}", when, effects)
    score = written.score
    return Rule(
        id=f"{npc}.{name}.{written.id or index + 1}",
        outcome=Outcome(kind),
        wording=wording,
        when=when,
        score=None if score is None else b.number(score, (*path, "score"), npc, rolled),
        effects=effects,
        path=path,
    )


def _with_sale(effects: tuple[Effect, ...], npc: str, item: str) -> tuple[Effect, ...]:
    transfers = [effect for effect in effects if isinstance(effect, Transfer)]
    if any(each.thing == item for each in transfers):
        return effects
    paid = any((each.thing, each.source) == (GOLD, PLAYER) for each in transfers)
    return (*[Pay(npc, item)] * (not paid), Transfer(item, 1, npc, PLAYER), *effects)
