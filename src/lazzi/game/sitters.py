"""What a painter is told of a hero or a character. Sealed lore never gets in."""

from lazzi.errors import CommandError
from lazzi.game.inputs import check_name
from lazzi.game.portraits import Sitter
from lazzi.game.save import Save
from lazzi.narration.brief import Narrator
from lazzi.narration.campaign.prompt import Prompter
from lazzi.narration.sentences import cut, plain
from lazzi.narration.speech import defused
from lazzi.rules.campaign.tale import Tale
from lazzi.world.campaign import CALLING
from lazzi.world.model import GENDER, PLAYER
from lazzi.world.portraits import portrait_file

# Image models read English best, whatever language follows.
STYLE = "A painted head-and-shoulders portrait of one character in a game, without lettering."


def sitter_of(narrator: Narrator, save: Save, who: str) -> Sitter:
    """`who` is "player", a character, or someone met in a campaign."""
    world, state, locale = narrator.world, save.state, narrator.locale
    tale = Tale(world, state) if world.campaign else None
    if check_name("character", who) == PLAYER:
        # Not the name, which is the player's own text: each new one would buy another picture.
        calling = tale and tale.campaign.callings.get(str(state.get(CALLING)))
        gender = {"male": "A man.", "female": "A woman."}.get(str(state.get(GENDER)), "")
        name, about = save.name, [gender, f"{calling.name.get(locale)}." if calling else ""]
    elif who in world.characters:
        character = world.characters[who]
        name = character.name.get(locale)
        about = [f"{name}.", character.persona.get(locale)]
    elif tale and who in tale.people:
        name = tale.people[who].name.get(locale)
        about = [f"{name}.", f"{Prompter(narrator, local=False).traits(tale, who, save.seed)}."]
    else:
        raise CommandError(f'There is nobody called "{who}". Give a character\'s id, or "player".')
    rows = cut(plain(" ".join([*about, world.setting.get(locale)])), narrator.speech.abbreviations)
    # Not even what is open now: a picture outlasts an undo, and other players see it.
    shown = (defused(row) for row in rows if not narrator.secrets_in(row))
    file = portrait_file(world, who) if who in world.characters else None
    return Sitter(who, name, " ".join([STYLE, *shown]), who in world.characters, file)
