"""What a player's token may send, and what it is shown."""

from typing import Any

from starlette.exceptions import HTTPException

from lazzi.errors import CommandError
from lazzi.game.campaign.asking import CONTINUE, CRAFT
from lazzi.game.commands import Bare, Draft, Play, Retell, Spoken, addressed
from lazzi.game.game import Game
from lazzi.game.inputs import check_name
from lazzi.game.save import Save
from lazzi.world.campaign import AT, MASTER
from lazzi.world.model import PLAYER, TALK, World

COMMANDS = frozenset(
    {"turn", "retell", "draft", "approach", "cancel", "moves", "state", "hero", "style"}
)
# With these a player could choose who overhears, or try a guess against the sealed words.
GAME_FIELDS = ("present", "outcome", "intent")
# Each telling of a turn is weighed against all those before it.
MOST_TAKES = 20
# Both tokens read the same turns, so the game needs ids that no player can take first.
GAME_IDS = "game:"


def forbidden(what: str) -> HTTPException:
    return HTTPException(403, f"{what} needs the game's token, not a player's.")


def check_command(game: Game, save: Save, command: Bare) -> None:
    for name in GAME_FIELDS:
        if getattr(command, name, None) not in (None, ""):
            raise forbidden(f'The field "{name}"')
    if isinstance(command, Spoken) and (command.key or "").startswith(GAME_IDS):
        raise forbidden(f'An id that begins with "{GAME_IDS}"')
    # A repeat is checked against the turn that it repeats.
    if isinstance(command, Spoken) and command.key and save.find(command.key):
        return
    if isinstance(command, Retell):
        told = (
            save.last if command.of is None else save.find(check_name("turn id", str(command.of)))
        )
        if told and len((told.of or told).takes) >= MOST_TAKES:
            raise CommandError(f"A turn can be retold {MOST_TAKES} times. Play on.")
    if not isinstance(command, Play | Draft) or command.move == TALK:
        return
    npc = addressed(game, command)
    menu = [option.id for option in game.moves(npc)]
    menu += [CRAFT, CONTINUE] if game.world.campaign and npc == MASTER else []
    if command.move not in (*menu, *_offered(game, save, npc)):
        # The same words for a hidden move as for one that does not exist.
        raise CommandError(f"That move is not open. With {npc} you can: {', '.join(menu)}.")


def shown(world: World, event: Any) -> Any:
    """The event without hidden variables, characters' states and commands meant for the game."""
    match event["type"]:
        case "state":
            known = {k: v for k, v in event["vars"].items() if not world.variables[k].hidden}
            return event | {"vars": known, "characters": {}}
        case "verdict":
            changes = [change for change in event["changes"] if _visible(world, change)]
            # What a roll had to beat may be a hidden variable.
            roll = {k: v for k, v in event.get("roll", {}).items() if k != "against"}
            return event | {"changes": changes} | ({"roll": roll} if roll else {})
    return event


def _offered(game: Game, save: Save, who: str) -> tuple[str, ...]:
    last = save.last
    if not (last and last.offered and last.suggest):
        return ()
    npc = last.verdict.npc
    if who in game.world.groups:
        here = npc in game.world.groups[who].cast
        return (f"{npc}.{last.suggest}", last.suggest) if here else ()
    return (last.suggest,) if who == npc else ()


def _visible(world: World, change: dict[str, Any]) -> bool:
    if "give" in change:
        return PLAYER in (change["from"], change["to"])
    if name := change.get("set"):
        if name in world.variables:
            return not world.variables[name].hidden
        return name == AT or name.removeprefix("player.").removeprefix("max_") in world.stats
    return "learn" in change
