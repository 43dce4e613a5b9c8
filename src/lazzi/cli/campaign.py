"""`lazzi play` on a campaign: the terminal game, with a game master to answer."""

import shlex
import time
from typing import Any

from lazzi.cli.terminal import Terminal
from lazzi.errors import CommandError
from lazzi.game.campaign.asking import CONTINUE, CRAFT
from lazzi.game.campaign.game import Campaign
from lazzi.game.campaign.sheet import Choice, Sheet
from lazzi.game.turn import Turn
from lazzi.game.view import Option
from lazzi.memory.entry import Memory
from lazzi.narration.speech import fill
from lazzi.world.campaign import MASTER
from lazzi.world.campaigns import phrases
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import TALK

OWN = ("sheet", "map", "chronicle", "craft", "continue", "style", "hero", "correct", "branch")
CORRECTIONS = (
    "Write /correct gold 20, hp 7, add NAME, drop NAME, wound NAME, cure NAME, at PLACE, "
    "fact TEXT or strike NUMBER."
)
# A quick action's option has this before its words.
QUICK = "do:"
SUSPENSE = 0.6


class CampaignTerminal(Terminal):
    commands = (*Terminal.commands, *OWN)

    def __init__(self, game: Campaign, trace: bool, resume: str = "") -> None:
        super().__init__(game, trace, resume)
        self._campaign, self._words = game, phrases(game.locale)["screen"]
        self._screen.words = {**self._screen.words, "help": self._words["help"]}
        self._limit = game.text_limit

    @property
    def _sheet(self) -> Sheet:
        sheet = self._game.state.campaign
        assert sheet
        return sheet

    @property
    def _chronicle(self) -> list[Memory]:
        return [each for each in self._game.memories() if each.kind in ("fact", "event")]

    def _open(self) -> None:
        sheet = self._sheet
        if sheet.unmade and sheet.callings:
            names = ", ".join(calling.name for calling in sheet.callings)
            self._screen.note(fill(self._words["callings"], {"names": names}))
        # A world that has only a premise has nobody to set the scene but the model.
        if not (sheet.turns or self._game.world.intro.default) and self._game.troupe.speaker:
            self._play(CONTINUE, "")

    def _options(self) -> list[Option]:
        beat = self._last.beat if self._last and self._npc == MASTER else None
        quick = [Option(QUICK + action, action) for action in (beat.actions if beat else ())]
        return quick + super()._options()

    def _meaning(self, line: str) -> tuple[str, str]:
        move, text = super()._meaning(line)
        return (
            (TALK, f"{move[len(QUICK) :]} {text}".strip())
            if move.startswith(QUICK)
            else (move, text)
        )

    def _turn_to(self, line: str) -> str:
        if line:
            return super()._turn_to(line)
        self._npc = MASTER
        return ""

    def _begin(self, move: str, text: str) -> Turn:
        turn = self._campaign.begin(self._npc, move, text)
        try:
            turn.ready()
        except KeyboardInterrupt:
            turn.cancel()
            turn.ready()
        beat, roll = turn.beat, turn.verdict.roll
        if beat and beat.check and roll:
            check, words = beat.check, self._words
            if check.difficulty is not None:
                values = {
                    "skill": self._sheet.stat_names.get(check.skill, ""),
                    "bonus": f"{check.bonus:+}",
                    "difficulty": f"{check.difficulty:g}",
                    "chance": round(100 * (check.chance or 0)),
                }
                self._screen.note("  " + fill(words["check"], values))
                time.sleep(SUSPENSE * self._screen.live)
            rolled = fill(words["rolled"], {"die": roll.die, "total": roll.total})
            result = words["passed" if roll.passed else "failed"]
            self._screen.say(f"  {rolled}: {result}", "green" if roll.passed else "red")
        return turn

    def _command(self, name: str, rest: str) -> bool:
        game, screen = self._campaign, self._screen
        match name:
            case "craft" | "continue":
                self._npc = MASTER
                self._play(CRAFT if name == "craft" else CONTINUE, rest)
            case "sheet" | "state":
                self._show_sheet()
            case "map":
                sheet = self._sheet
                names = {place.id: place.name for place in sheet.map}
                for place in sheet.map:
                    roads = ", ".join(names[road] for road in place.roads)
                    screen.say(f"{'*' if place.id == sheet.at else ' '} {place.name}: {roads}")
            case "chronicle":
                rows = [f"{n}. {fact.text}" for n, fact in enumerate(self._chronicle, 1)]
                screen.say("\n".join(rows) or self._words["no_chronicle"])
            case "style":
                game.style(_chosen("style", rest, self._sheet.styles))
            case "hero":
                called, _, calling = (part.strip() for part in rest.partition(","))
                game.hero(
                    called or None,
                    (calling and _chosen("calling", calling, self._sheet.callings)) or None,
                )
                self._show_sheet()
            case "correct":
                self._correct(*(part.strip() for part in rest.partition(" ")[::2]))
            case "branch":
                game.branch(rest)
                screen.note(fill(self._words["branched"], {"save": shlex.quote(rest)}))
            case _:
                return super()._command(name, rest)
        return True

    def _show_sheet(self) -> None:
        state, sheet = self._game.state, self._sheet
        names = sheet.stat_names
        skills = [f"{names[skill]} {bonus:+}" for skill, bonus in sheet.bonuses.items()]
        gear = [f"{i.name} ({names[i.boosts]} +{i.bonus})" for i in sheet.pack if i.bonus]
        rows = [state.name, self._screen.purse(), *map(", ".join, (skills, gear, sheet.wounds))]
        self._screen.say("\n".join(filter(None, rows)))

    def _correct(self, key: str, value: str) -> None:
        game, key = self._campaign, key.casefold()
        number = int(value) if value.removeprefix("-").isdecimal() and len(value) < 20 else None
        facts = self._chronicle if key == "strike" else []
        stats = {name.casefold(): stat for stat, name in self._sheet.stat_names.items()}
        asked: dict[str, Any] = {}
        if key == "fact":
            game.remember(MASTER, value)
        elif number and 1 <= number <= len(facts):
            game.forget(facts[number - 1].id)
        elif key in ("add", "drop"):
            asked = {"item": {"name": value, **({"count": 0} if key == "drop" else {})}}
        elif key in ("wound", "cure", "at"):
            asked = {key: value}
        elif number is None or key == "strike":
            raise CommandError(CORRECTIONS)
        else:
            asked = {"gold": number} if key == "gold" else {"stats": {stats.get(key, key): number}}
        if asked:
            game.correct(**asked)
            self._show_sheet()


def _chosen(kind: str, typed: str, choices: list[Choice]) -> str:
    for choice in choices:
        if typed.casefold() in (choice.id.casefold(), choice.name.casefold()):
            return choice.id
    hint = did_you_mean(typed, [choice.name for choice in choices])
    raise CommandError(f'There is no {kind} "{typed[:60]}". {hint}')
