"""What a turn in a campaign has beside its verdict."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from lazzi.narration.brief import Narrator
from lazzi.rules.campaign.deeds import Deed, deeds
from lazzi.rules.campaign.dice import SIDES, Die, chance
from lazzi.rules.campaign.draft import Note
from lazzi.rules.campaign.tale import Tale
from lazzi.world.campaign import ROLLS

if TYPE_CHECKING:
    from lazzi.game.played import Played


@dataclass(frozen=True, slots=True)
class Check:
    """All that may be shown before the die lands."""

    skill: str
    bonus: int
    # None where an authored move rolls against the state, which may be hidden.
    difficulty: float | None
    chance: float | None
    sides: int
    commitment: str


@dataclass(frozen=True, slots=True)
class Beat:
    check: Check | None
    die: Die | None
    deeds: list[Deed]
    # What was refused or trimmed. For the game, not the player.
    notes: list[Note]
    played: "Played"

    @property
    def actions(self) -> list[str]:
        """Things to try next. They come after the narration, so read them once it is done."""
        return list((self.played.of or self.played).aside.get("actions", ()))

    @property
    def scene(self) -> dict[str, str]:
        return dict((self.played.of or self.played).aside.get("scene", {}))


def beat_of(narrator: Narrator, played: "Played", seed: int) -> Beat:
    world, verdict, check, die = narrator.world, played.verdict, None, None
    before, after = Tale(world, played.before), Tale(world, played.before.after(verdict.changes))
    if (roll := verdict.roll) and not played.of:
        speaker = world.characters.get(verdict.npc)
        move = speaker.moves.get(verdict.move) if speaker else None
        authored = move.roll if move else None
        skill = (
            (authored.stat or "").rpartition(".")[2] if authored else played.tale.get("skill", "")
        )
        against = None if authored and authored.against.reads else roll.against
        sides, bonus = authored.die if authored else SIDES, roll.total - roll.die
        die = Die.of(seed, before.number(ROLLS))
        odds = None if against is None else chance(bonus, against, sides)
        check = Check(skill, bonus, against, odds, sides, die.commitment)
    notes = [Note(**note) for note in played.tale.get("notes", ())]
    done = deeds(before, after, narrator.locale, narrator.wordings.currency)
    return Beat(check, die, done, notes, played)
