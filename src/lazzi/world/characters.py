"""Build a character: who they are, their moves and their state machine."""

from lazzi.world import schema
from lazzi.world.barks import build_bark
from lazzi.world.build import Builder, spaced
from lazzi.world.diagnostics import Code, KeyPath
from lazzi.world.model import TALK, Character, Move, Outcome, Transition
from lazzi.world.moves import build_move
from lazzi.world.names import move_ids, moves_of, value_for
from lazzi.world.tones import build_tone
from lazzi.world.words import build_lines


def build_character(b: Builder, npc: str, written: schema.Character) -> Character:
    path = ("characters", npc)
    b.ids((*path, "traits"), written.traits, in_conditions=True)
    if written.at:
        b.report.knows((*path, "at"), "place", written.at, b.file.places)
    triggers = [*move_ids(written), *b.file.events] if written.transitions else []
    return Character(
        id=npc,
        name=b.text(written.name, (*path, "name"), spaced(npc).title()),
        aliases=b.lines(written.aliases, (*path, "aliases")),
        persona=b.text(written.persona, (*path, "persona")),
        examples=b.lines(written.examples, (*path, "examples")),
        portrait=written.portrait.strip(),
        voice=b.text(written.voice, (*path, "voice")),
        at=written.at,
        sells=tuple(written.sells),
        states={k: b.text(text or {}, (*path, "states", k)) for k, text in written.states.items()},
        transitions=tuple(
            _transition(b, npc, step, (*path, "transitions", index), triggers)
            for index, step in enumerate(written.transitions)
        ),
        lines=build_lines(b, npc, written.lines, (*path, "lines")),
        moves=_moves(b, npc, written),
        emotion=b.emotion(written.emotion, (*path, "emotion")),
    )


def _moves(b: Builder, npc: str, written: schema.Character) -> dict[str, Move]:
    path = ("characters", npc)
    b.ids((*path, "moves"), written.moves)
    welcome = b.condition(written.trades_when, (*path, "trades_when"), npc)
    moves = {k: build_move(b, npc, k, move, welcome) for k, move in moves_of(written).items()}
    others = {
        "tones": [build_tone(b, npc, name, tone) for name, tone in written.tones.items()],
        "barks": [build_bark(b, npc, name, bark) for name, bark in written.barks.items()],
    }
    for section, built in others.items():
        b.ids((*path, section), (move.id for move in built))
        for move in built:
            if moves.setdefault(move.id, move) is not move:
                message = f'"{move.id}" is also one of this character\'s moves'
                b.report.add_at_key(
                    (*path, section, move.id), Code.DUPLICATE, message, "Rename one."
                )
    return moves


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
