"""`lazzi play` for a person: type what you say, or pick a move."""

import re
import sys
from collections.abc import Callable
from contextlib import suppress

from lazzi.cli.screen import Screen
from lazzi.errors import CommandError, LazziError
from lazzi.game.events import explain
from lazzi.game.game import Game
from lazzi.game.turn import Turn
from lazzi.game.view import Option
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import TALK

# "5 gold for the key?" is speech, so words after a number need a mark between.
_CHOICE = re.compile(r"(\d{1,4})\s*(?:[:：)]|\.(?!\d)|$)\s*(.*)", re.DOTALL)


class Terminal:
    commands: tuple[str, ...] = (
        "journal",
        "retell",
        "undo",
        "state",
        "event",
        "why",
        "help",
        "quit",
    )

    def __init__(self, game: Game, trace: bool, resume: str = "") -> None:
        """`resume` is what else the command needs in order to go on with this save."""
        self._resume = resume
        # The most characters that may be typed, where it is low enough to be worth showing.
        self._limit: int | None = None
        self._game, self._trace, self._screen = game, trace, Screen(game)
        self._npc = next(iter(game.world.characters))
        self._last: Turn | None = None
        # The move that Enter alone confirms.
        self._offer: Option | None = None

    def run(self) -> None:
        game, screen, read = self._game, self._screen, self._reader()
        screen.title()
        self._open()
        while True:
            # A scene that has broken up leaves the player with its first character.
            if self._npc not in (company := screen.company()):
                scene = game.world.groups.get(self._npc)
                self._npc = next(
                    npc for npc in (*(scene.cast if scene else ()), *company) if npc in company
                )
            screen.menu(self._npc, self._options())
            screen.confirm(self._offer)
            try:
                if not self._obey(read().strip()):
                    break
            except (EOFError, KeyboardInterrupt):
                break
            except LazziError as error:
                screen.problem(error)
        screen.farewell(self._resume)

    def _open(self) -> None:
        self._show(self._game.approach(self._npc))

    def _begin(self, move: str, text: str) -> Turn:
        return self._game.turn(self._npc, move, text)

    def _reader(self) -> Callable[[], str]:
        if not (sys.stdin.isatty() and sys.stdout.isatty()):
            return self._screen.read_piped
        from prompt_toolkit import PromptSession
        from prompt_toolkit.validation import Validator

        def count() -> list[tuple[str, str]]:
            typed, limit = len(session.default_buffer.text), self._limit
            return (
                [("red" if typed > limit else "gray", f"{typed}/{limit}")]
                if limit and typed
                else []
            )

        # Too long a line is refused while it can still be edited.
        fits = Validator.from_callable(
            lambda line: len(line) <= (self._limit or len(line)), "That is too long. Shorten it."
        )
        session: PromptSession[str] = PromptSession("> ", rprompt=count, validator=fits)  # type: ignore[arg-type]
        session.default_buffer.on_text_changed += lambda buffer: self._draft(buffer.text.strip())

        def read() -> str:
            if self._offer:
                self._draft("")
            return session.prompt()

        return read

    def _options(self) -> list[Option]:
        return [option for option in self._game.moves(self._npc) if option.id != TALK]

    def _meaning(self, line: str) -> tuple[str, str]:
        """The move and the words in what was typed."""
        if self._offer and (not line or self._game.narrator.speech.agrees(line)):
            return self._offer.id, ""
        if choice := _CHOICE.fullmatch(line):
            options = self._options()
            if 1 <= int(choice[1]) <= len(options):
                return options[int(choice[1]) - 1].id, choice[2]
            if not choice[2]:
                raise CommandError(f"There is no move {choice[1]}. Pick a number from the list.")
        return TALK, line

    def _draft(self, line: str) -> None:
        if (line or self._offer) and not line.startswith(("/", "@")):
            with suppress(LazziError):
                self._game.draft(self._npc, *self._meaning(line))

    def _obey(self, line: str) -> bool:
        """False when it is time to stop."""
        if line.startswith("/"):
            name, _, rest = line[1:].partition(" ")
            return self._command(name.casefold(), rest.strip())
        if line.startswith("@"):
            line, self._offer = self._turn_to(line[1:].strip()), None
        if line or self._offer:
            self._play(*self._meaning(line))
        return True

    def _turn_to(self, line: str) -> str:
        """Face the character whom the line begins with, and return the rest of it."""
        game = self._game
        company = self._screen.company()
        names = {who.casefold(): who for who in company}
        names |= {name.casefold(): who for who, name in company.items()}
        first = re.split(r"[\s,:]", line.casefold())[0]
        whole = [name for name in names if line.casefold().startswith(name)]
        begun = {npc for name, npc in names.items() if first and name.startswith(first)}
        if whole:
            first = max(whole, key=len)
            self._npc = names[first]
        elif len(begun) == 1:
            self._npc = begun.pop()
        else:
            raise CommandError(f'Nobody here is called "{first}". {did_you_mean(first, names)}')
        self._show(game.approach(self._npc))
        return line[len(first) :].lstrip(" ,:")

    def _show(self, turns: list[Turn]) -> bool:
        """Show them one after another. False if the player cut them short."""
        try:
            for turn in turns:
                self._screen.reply(turn)
        except KeyboardInterrupt:
            for turn in turns:
                turn.cancel()
            self._screen.hush()
            return False
        return True

    def _play(self, move: str, text: str) -> None:
        game, before = self._game, self._game.state
        self._last = turn = self._begin(move, text)
        self._offer, npc = None, turn.verdict.npc
        if self._show([turn, *turn.barks]) and turn.suggest and turn.offered:
            id = turn.suggest if npc == self._npc else f"{npc}.{turn.suggest}"
            self._offer = Option(id, game.label(npc, turn.suggest))
        self._screen.result(None if turn.beat else turn.verdict.roll, before)
        if self._trace:
            self._screen.note(explain(turn))

    def _command(self, name: str, rest: str) -> bool:
        game, screen, before = self._game, self._screen, self._game.state
        match name:
            case "quit" | "exit" | "q":
                return False
            case "undo":
                game.undo()
                self._offer = self._last = None
                screen.note(screen.words["undone"])
            case "event":
                happening = game.event(rest or "?")
                if not (self._show(happening.barks) and (happening or happening.barks)):
                    when = game.world.events[rest].when
                    screen.note("Nothing changed." + (f" It needs: {when.source}" if when else ""))
                self._offer = None
            case "retell":
                self._show([game.retell()])
            case "journal":
                screen.journal()
            case "state":
                screen.state()
            case "why":
                screen.note(explain(self._last) if self._last else "-")
            case "help" | "?":
                screen.note(screen.words["help"])
            case _:
                raise CommandError(
                    f"There is no command /{name}. {did_you_mean(name, self.commands)}"
                )
        screen.result(None, before)
        return True
