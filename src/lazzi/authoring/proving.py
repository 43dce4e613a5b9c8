"""A proof of a world as written: its states, its open text, and what is taken for granted."""

from dataclasses import replace

from lazzi.authoring.check import load_with_leaks
from lazzi.prover.proof import Finding, Proof, prove
from lazzi.prover.search import Budget
from lazzi.world.load import Source


def prove_world(source: Source, budget: Budget | None = None) -> tuple[Proof, list[str]]:
    world, leaks = load_with_leaks(source)
    proof = prove(world, budget)
    found = [
        Finding(
            "leak",
            f"{leak.span.file}:{leak.span.line}",
            "counterexample",
            f"{leak.message}. {leak.fix}",
        )
        for leak in leaks
    ]
    assumed = []
    if world.game_owns is None:
        assumed.append("The game is taken to `set` nothing. List what it does under game_owns.")
    if world.campaign:
        assumed.append(
            "The game master is taken to give the hero any place, gold, stats and gear, and to "
            "kill nobody. Roads and gates are not explored."
        )
    if not (world.goals or world.endings):
        assumed.append("With no goals or endings, nothing counts as a soft-lock.")
    return replace(proof, findings=[*found, *proof.findings]), assumed
