"""Rehearse every character's openers ahead of time, and leave their prompts on disk."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from lazzi.errors import CommandError, ModelError
from lazzi.game.game import Game
from lazzi.narration.cue import Cue
from lazzi.world.campaign import MASTER

# Enough saves' dice to meet both results of nearly any roll.
SEEDS = range(40)


@dataclass(frozen=True, slots=True)
class Baked:
    cues: int
    ready: int
    openers: int


def bake(
    game: Game,
    count: int,
    small_talk: bool = True,
    progress: Callable[[list[Cue]], Iterable[Cue]] = iter,
) -> Baked:
    troupe = game.troupe
    if troupe.speaker is None or troupe.rehearsal is None:
        raise CommandError("Baking needs a model that loads. Choose one with --model.")
    rehearsal, stage = troupe.rehearsal, troupe.stage
    # A game master has no openers, and its prompt was read as the game opened.
    cast = [npc for npc in game.world.characters if not (npc == MASTER and game.world.campaign)]
    cues = [cue for npc in cast for cue in rehearsal.cues(npc, SEEDS)] if stage.shelf else []
    cues = [cue for cue in cues if small_talk or not cue.verdict.small_talk]
    try:
        for cue in progress(cues):
            while rehearsal.lacks(
                cue, 1 if cue.rare else min(count, 2) if cue.verdict.small_talk else count
            ):
                rehearsal.write(cue)
        if troupe.speaker.model.local:
            # The model writes a prompt to disk once it has read it and has nothing urgent to do.
            for npc in (*cast, *cast[:1]):
                troupe.read_prompt(npc)
    except TimeoutError as error:
        raise ModelError("The model stopped answering. Run bake again to go on.") from error
    made = [len(stage.fresh(cue)) for cue in cues]
    return Baked(len(cues), sum(map(bool, made)), sum(made))
