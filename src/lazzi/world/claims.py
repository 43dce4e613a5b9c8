"""Build what an author states for the prover: invariants, goals, and what the game owns."""

from lazzi.world.build import Builder
from lazzi.world.model import GOLD, PLAYER, Expression, holding, joined, negated


def build_invariants(b: Builder) -> dict[str, Expression]:
    built = {}
    for name, written in b.file.invariants.items():
        when = b.condition(written.when, ("invariants", name, "when"))
        if then := b.condition(written.then, ("invariants", name, "then")):
            built[name] = joined("or", when and negated(when), then)
    return built


def build_goals(b: Builder) -> dict[str, Expression]:
    goals = {name: b.condition(source, ("goals", name)) for name, source in b.file.goals.items()}
    return {name: goal for name, goal in goals.items() if goal}


def build_owned(b: Builder) -> frozenset[str] | None:
    file = b.file
    if file.game_owns is None:
        return None
    slots = b.names.slots
    stats = [f"player.{name}" for name in (file.player.stats if file.player else ())]
    prices = [f"{npc}.price.{item}" for npc, c in file.characters.items() for item in c.sells]
    known = {item: [holding(PLAYER, item)] for item in (*file.items, GOLD)}
    for word, names in (("stats", stats), ("prices", prices)):
        known[word] = [slots[name].key for name in names]
    known["items"] = [holding(PLAYER, item) for item in file.items]
    known |= {name: [slots[name].key] for name in (*file.variables, *stats, *prices)}
    return frozenset(
        key
        for index, name in enumerate(file.game_owns)
        if b.report.knows(("game_owns", index), "value that a game can set", name, known)
        for key in known[name]
    )
