"""Find outcomes that can never be reached. Only what is certain is reported."""

from lazzi.authoring.cases import Cases
from lazzi.rules.evaluate import holds
from lazzi.world.diagnostics import Code, KeyPath, Report
from lazzi.world.model import GOLD, NOBODY, Move, Pay, Rule, Transfer, World, holding


def written_rules(move: Move) -> list[tuple[KeyPath, Rule]]:
    """The outcomes that the author wrote, each with its place in the files."""
    return [(rule.path, rule) for rule in move.rules if rule.path]


def blockers(move: Move, rule: Rule) -> list[Rule]:
    """The earlier outcomes that are sure to win over this one whenever their condition holds."""
    found = []
    for earlier in move.rules:
        if earlier is rule or (earlier.score and rule.score):
            break
        owed = (e for e in earlier.effects if isinstance(e, Pay | Transfer))
        if all(isinstance(e, Transfer) and e.source == NOBODY for e in owed):
            found.append(earlier)
    return found


def check_reach(world: World, cases: Cases, report: Report) -> None:
    gains = {(e.target, e.thing) for e in cases.effects if isinstance(e, Transfer)}
    gains |= {(npc, GOLD) for npc, character in world.characters.items() if character.sells}
    for npc, character in world.characters.items():
        for move in character.moves.values():
            for path, rule in written_rules(move):
                why = _shadowed(cases, move, rule)
                if not why and ("characters", npc) not in report.damaged:
                    why = _empty_handed(world, gains, rule)
                if why:
                    report.add(path, Code.UNREACHABLE, "this outcome can never be reached", why)


def _shadowed(cases: Cases, move: Move, rule: Rule) -> str:
    own = cases.of([move.when, rule.when], move)
    if own is not None and not any(holds(move.when, get) and holds(rule.when, get) for get in own):
        return "Its condition, with the move's own, can never hold. Check the values it compares."
    before = blockers(move, rule)
    if any(earlier.when is None for earlier in before):
        return "An outcome above it has no `when`, and always wins. Move this one up."
    states = cases.of([move.when, rule.when, *(e.when for e in before)], move) if before else None
    if states is None or any(
        holds(move.when, get)
        and holds(rule.when, get)
        and not any(holds(e.when, get) for e in before)
        for get in states
    ):
        return ""
    return "Whenever it applies, so does an outcome above it, which wins. Move this one up."


def _empty_handed(world: World, gains: set[tuple[str, str]], rule: Rule) -> str:
    for effect in rule.effects:
        if not isinstance(effect, Transfer) or effect.source not in world.characters:
            continue
        owner, thing = effect.source, effect.thing
        has = int(world.opening.get(holding(owner, thing), 0))
        if has < effect.amount and (owner, thing) not in gains:
            key = "gold" if thing == GOLD else "holds"
            return f"{owner} never has {effect.amount} {thing} to give. Add it to their `{key}`."
    return ""
