"""Build a character: their moves, outcomes, trade and state machine."""

from lazzi.world import schema
from lazzi.world.build import Builder, spaced
from lazzi.world.diagnostics import Code, KeyPath
from lazzi.world.model import (
    GOLD,
    NO_LINES,
    NO_TEXT,
    PLAYER,
    TALK,
    Character,
    Const,
    Expression,
    Move,
    Op,
    Outcome,
    Pay,
    Read,
    Roll,
    Rule,
    Transfer,
    Transition,
    Wording,
    holding,
    price_key,
)
from lazzi.world.names import value_for


def build_character(b: Builder, npc: str, written: schema.Character) -> Character:
    path = ("characters", npc)
    b.ids((*path, "moves"), written.moves)
    b.ids((*path, "traits"), written.traits, in_conditions=True)
    if written.at:
        b.report.knows((*path, "at"), "place", written.at, b.file.places)
    offered = {move.buy for move in written.moves.values()}
    sales = {f"buy_{item}": schema.Move(buy=item) for item in written.sells if item not in offered}
    moves = {TALK: schema.Move()} | written.moves
    for name, sale in sales.items():
        moves[name] = moves[name].model_copy(update={"buy": sale.buy}) if name in moves else sale
    welcome = b.condition(written.trades_when, (*path, "trades_when"), npc)
    lines = b.lines(written.lines, (*path, "lines"))
    b.placeholders((row for rows in written.lines.values() for row in rows), (*path, "lines"), ())
    return Character(
        id=npc,
        name=b.text(written.name, (*path, "name"), spaced(npc).title()),
        aliases=b.lines(written.aliases, (*path, "aliases")),
        persona=b.text(written.persona, (*path, "persona")),
        voice=b.text(written.voice, (*path, "voice")),
        at=written.at,
        sells=tuple(written.sells),
        states={k: b.text(text or {}, (*path, "states", k)) for k, text in written.states.items()},
        transitions=tuple(
            _transition(b, npc, step, (*path, "transitions", index), [*moves, *b.file.events])
            for index, step in enumerate(written.transitions)
        ),
        lines=lines,
        moves={name: _move(b, npc, name, move, welcome) for name, move in moves.items()},
    )


def _move(b: Builder, npc: str, name: str, move: schema.Move, welcome: Expression | None) -> Move:
    path = ("characters", npc, "moves", name)
    if name == TALK and (move.roll or move.buy or move.when or any(o.do for o in move.outcomes)):
        fix = "Put do, roll, buy and when on a move of its own."
        b.report.add(path, Code.CONFLICT, "talk is always open and changes nothing", fix)
    if name != TALK and not (move.outcomes or move.buy):
        b.report.add(path, Code.MISSING, f"{name} has no outcomes", "Add `outcomes:` or `buy:`.")
    rules = [_rule(b, npc, name, move, index) for index in range(len(move.outcomes))]
    sells = b.file.characters[npc].sells
    if move.buy and b.report.knows((*path, "buy"), "item for sale", move.buy, sells):
        trade = _trade(npc, name, move.buy, welcome)
        # Written outcomes may word a sale, but not make one to a customer who is barred.
        rules = [*trade[:1], *rules, *trade[1:]] if welcome else rules + trade
    # Something must answer when no written outcome applies.
    last = Outcome.TALK if name == TALK else Outcome.REFUSE
    rules.append(Rule(f"{npc}.{name}.otherwise", last, Wording(stock=last.value)))
    return Move(
        id=name,
        label=b.text(move.label, (*path, "label"), "" if move.buy else spaced(name).capitalize()),
        phrases=b.lines(move.phrases, (*path, "phrases")),
        rules=tuple(rules),
        when=b.condition(move.when, (*path, "when"), npc),
        roll=_roll(b, npc, move.roll, (*path, "roll")) if move.roll else None,
        buy=move.buy,
    )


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
    if len(kinds) != 1:
        code = Code.CONFLICT if kinds else Code.MISSING
        fix = "Write one of them, followed by what the character means to say."
        b.report.add(path, code, "an outcome needs exactly one of accept, refuse and talk", fix)
    kind = kinds[0] if kinds else "talk"
    if written.mention:
        shown = [key for key, variable in b.file.variables.items() if not variable.hidden]
        b.report.knows((*path, "mention"), "visible variable", written.mention, shown)
    intent, known = getattr(written, kind) or {}, ("item", "price", "currency") if move.buy else ()
    b.placeholders(intent.values(), (*path, kind), known)
    b.placeholders(
        (row for rows in written.lines.values() for row in rows), (*path, "lines"), known
    )
    effects = b.effects(written.do, (*path, "do"), npc)
    handed = any(isinstance(effect, Transfer) and effect.thing == move.buy for effect in effects)
    if move.buy and kind == "accept" and not handed:
        paid = any(
            isinstance(e, Transfer) and (e.thing, e.source) == (GOLD, PLAYER) for e in effects
        )
        effects = (*[Pay(npc, move.buy)] * (not paid), Transfer(move.buy, 1, npc, PLAYER), *effects)
    # A condition that was too malformed to keep must not look like "always".
    lost = Expression("?", Read("?")) if path in b.report.damaged else None
    return Rule(
        id=f"{npc}.{name}.{index + 1}",
        outcome=Outcome(kind),
        wording=Wording(
            intent=b.text(intent, (*path, kind)),
            lines=b.lines(written.lines, (*path, "lines")),
            tone=b.text(written.tone, (*path, "tone")),
            mention=written.mention,
            stock="sold" if move.buy and kind == "accept" else kind,
        ),
        when=b.condition(written.when, (*path, "when"), npc, rolled) or lost,
        score=None
        if written.score is None
        else b.number(written.score, (*path, "score"), npc, rolled),
        effects=effects,
    )


def _trade(npc: str, move: str, item: str, welcome: Expression | None) -> list[Rule]:
    def refusal(why: str, when: Expression) -> Rule:
        return Rule(
            f"{npc}.{move}.{why}", Outcome.REFUSE, Wording(NO_TEXT, NO_LINES, stock=why), when
        )

    stock, purse, price = holding(npc, item), holding(PLAYER, GOLD), price_key(npc, item)
    count = f'{npc}.count("{item}")'
    empty = Expression(f"{count} == 0", Op("==", (Read(stock), Const(0))), ((count, stock),))
    reads = (("player.gold", purse), (price, price))
    poor = Expression(f"player.gold < {price}", Op("<", (Read(purse), Read(price))), reads)
    sale = (Pay(npc, item), Transfer(item, 1, npc, PLAYER))
    # Stock before price: "too poor" would send the player off to earn gold for nothing.
    rules = [
        refusal("sold_out", empty),
        refusal("cannot_pay", poor),
        Rule(f"{npc}.{move}.sold", Outcome.ACCEPT, Wording(stock="sold"), effects=sale),
    ]
    if welcome:
        barred = Expression(f"not ({welcome.source})", Op("not", (welcome.root,)), welcome.reads)
        rules.insert(0, refusal("unwelcome", barred))
    return rules


def _transition(
    b: Builder, npc: str, step: schema.Transition, path: KeyPath, triggers: list[str]
) -> Transition:
    slot = b.names.slots[f"{npc}.state"]
    if not step.on or step.to is None:
        fix = "Write it as {on: a move or event, to: a state}."
        b.report.add(path, Code.MISSING, "a transition needs on and to", fix)
    for index, name in enumerate(step.on):
        b.report.knows((*path, "on", index), "move or event", name, triggers)
        if name == TALK:
            b.report.add((*path, "on"), Code.CONFLICT, "talk changes nothing", "Name another move.")
    for index, state in enumerate(step.from_):
        value_for(slot, slot.key, state, (*path, "from", index), b.report)
    if step.to is not None:
        value_for(slot, slot.key, step.to, (*path, "to"), b.report)
    outcome = Outcome(step.outcome) if step.outcome else None
    when = b.condition(step.when, (*path, "when"), npc)
    return Transition(npc, frozenset(step.on), frozenset(step.from_), outcome, when, step.to or "")
