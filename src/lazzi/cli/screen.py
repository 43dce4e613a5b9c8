"""What the terminal game shows and plays. Text from worlds and models is never read as markup."""

import shlex
import sys
import threading
from collections import Counter
from contextlib import suppress

from rich.console import Console
from rich.text import Text

from lazzi.cli.output import tame
from lazzi.errors import LazziError, ModelError
from lazzi.game.game import Game
from lazzi.game.turn import Turn
from lazzi.game.view import Entry, Option, View
from lazzi.models.speech import play_wav
from lazzi.narration.speech import fill
from lazzi.rules.verdict import Rolled
from lazzi.world.campaign import MASTER
from lazzi.world.model import GOLD, PLAYER, holding, spell

MOST_NAMES = 12


class Screen:
    def __init__(self, game: Game) -> None:
        self._game, self.words = game, game.narrator.speech.screen
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._menu: tuple[str, list[Option]] | None = None
        self._sound: threading.Thread | None = None
        self._sounding: Turn | None = None
        self._mute = game.troupe.voice is None

    def title(self) -> None:
        world, locale = self._game.world, self._game.locale
        self._print((f"\n{world.title.get(locale)}", "bold"))
        if intro := world.intro.get(locale):
            self._print((intro, "italic"))
        self.note(f"\n{self.words['help']}")

    def menu(self, npc: str, options: list[Option]) -> None:
        """Shown again only when it has changed."""
        if self._menu == (npc, options):
            return
        self._menu = npc, options
        world, locale = self._game.world, self._game.locale
        at = world.places.get(world.characters[npc].at or "") if npc in world.characters else None
        where = f", {at.name.get(locale)}" if at else ""
        if sheet := self._game.state.campaign:
            where = next(f", {place.name}" for place in sheet.map if place.id == sheet.at)
        self._print(
            (f"\n{self._name(npc)}", "bold yellow"), (where, ""), (f"   {self.purse()}", "dim")
        )
        for number, option in enumerate(options, 1):
            self._print((f"  {number} ", "bold cyan"), (option.label, ""))
        if others := [f"@{name}" for other, name in self.company().items() if other != npc]:
            names = "  ".join(others[:MOST_NAMES]) + (" …" if len(others) > MOST_NAMES else "")
            self.note("  " + fill(self.words["also"], {"names": names}))

    def company(self) -> dict[str, str]:
        """The characters and scenes that the player can turn to, with their names."""
        game, sheet = self._game, self._game.state.campaign
        away = {person.id for person in sheet.people if not person.here} if sheet else set()
        return {w: self._name(w) for w in (*game.world.characters, *game.scenes) if w not in away}

    def confirm(self, offer: Option | None) -> None:
        if offer:
            self._print((fill(self.words["confirm"], {"label": offer.label}), "cyan"))

    def read_piped(self) -> str:
        line = sys.stdin.buffer.readline().decode("utf-8-sig", errors="replace")
        if not line:
            raise EOFError
        self._print((f"> {line.strip()[:200]}", ""))
        return line

    def reply(self, turn: Turn) -> None:
        self._play(turn)
        narrated = self._game.world.campaign and turn.verdict.npc == MASTER
        lead = "" if narrated else f"{self._name(turn.verdict.npc)}: "
        room = self._console.width
        self._print((lead, "bold yellow"), end="")
        column, joiner = Text(lead).cell_len, self._game.narrator.speech.joiner
        for segment in turn.segments():
            sentence, style = segment.written, "italic dim" * (segment.kind == "action")
            # Wrapped by hand, since a line is shown before its end is known.
            for word in sentence.split(" "):
                width = Text(word).cell_len + len(joiner)
                if column + width > room and width < room / 2:
                    self._print(("\n" + "  " * bool(lead), ""), end="")
                    column = 2 * bool(lead)
                self._print((word + (joiner or " " * (" " in sentence)), style), end="")
                column += width
        self._print()

    def hush(self) -> None:
        self._print(("…", "dim"))

    def result(self, roll: Rolled | None, before: View) -> None:
        """What changed for the player. Hidden variables stay hidden."""
        game, now = self._game, self._game.state
        parts = []
        if roll:
            parts.append(
                fill(self.words["rolled"], {"total": roll.total, "against": f"{roll.against:g}"})
            )
        if gold := now.player.gold - before.player.gold:
            parts.append(f"{gold:+} {game.narrator.wordings.currency}")
        items = Counter(now.player.items)
        items.subtract(before.player.items)
        names = self._items(before) | self._items(now)
        parts += [f"{count:+} {names[item]}" for item, count in items.items() if count]
        for name, stat in now.player.stats.items():
            if change := stat.value - before.player.stats[name].value:
                parts.append(f"{change:+} {_stat(now, name)}")
        if now.campaign and before.campaign:
            parts += [f"+{w}" for w in now.campaign.wounds if w not in before.campaign.wounds]
        if parts:
            self._print((f"  {'   '.join(parts)}   ", "green"), (f"({self.purse()})", "dim"))
        for entry in now.journal:
            if entry not in before.journal:
                self._print(
                    ("  " + fill(self.words["learned"], {"text": self._entry(entry)}), "green")
                )
        # A hero's death has just been narrated.
        if now.ending and now.ending != before.ending and not (now.campaign and now.campaign.dead):
            self._print((f"\n{now.ending}", "bold italic"))

    def state(self) -> None:
        state, variables = self._game.state, self._game.world.variables
        facts = [f"{k} {spell(v)}" for k, v in state.vars.items() if not variables[k].hidden]
        stats = [f"{k} {stat.value}" for k, stat in state.player.stats.items() if stat.max is None]
        self.note("\n".join(filter(None, (self.purse(), ", ".join(stats), ", ".join(facts)))))
        self._menu = None

    def journal(self) -> None:
        entries = [f"- {self._entry(entry)}" for entry in self._game.state.journal]
        self._print(("\n".join(entries) or self.words["no_journal"], ""))

    @property
    def live(self) -> bool:
        return self._console.is_terminal

    def say(self, text: str, style: str = "") -> None:
        self._print((text, style))

    def note(self, text: str) -> None:
        self.say(text, "dim")

    def problem(self, error: LazziError) -> None:
        self._print((str(error), "red"))

    def farewell(self, resume: str) -> None:
        if self._sounding:
            self._sounding.cancel()
        self.note(fill(self.words["saved"], {"save": shlex.quote(self._game.save) + resume}))

    def _play(self, turn: Turn) -> None:
        """In the background, so that the player can type on. A new reply cuts off the last."""
        if self._mute:
            return
        earlier = self._sound
        if self._sounding:
            self._sounding.cancel()

        def play() -> None:
            if earlier:
                earlier.join()
            with suppress(LazziError):
                for _, wav in turn.audio():
                    try:
                        play_wav(wav)
                    except ModelError as error:
                        self._mute = True
                        self.problem(error)
                        return

        self._sounding, self._sound = turn, threading.Thread(target=play, daemon=True)
        self._sound.start()

    def purse(self) -> str:
        state = self._game.state
        player, names = state.player, self._items(state)
        moneyed = player.gold or self._game.world.opening[holding(PLAYER, GOLD)]
        parts = [f"{player.gold} {self._game.narrator.wordings.currency}"] * bool(moneyed)
        parts += [
            f"{_stat(state, k)} {s.value}/{s.max}"
            for k, s in player.stats.items()
            if s.max is not None
        ]
        counts = Counter(player.items).items()
        parts += [names[item] + (f" x{count}" if count > 1 else "") for item, count in counts]
        return ", ".join(parts)

    def _entry(self, entry: Entry) -> str:
        return f"{self._name(entry.by)}: {entry.text}" if entry.by else entry.text

    def _name(self, who: str) -> str:
        world = self._game.world
        return (world.characters.get(who) or world.groups[who]).name.get(self._game.locale)

    def _items(self, state: View) -> dict[str, str]:
        if state.campaign:
            return {item.id: item.name for item in state.campaign.pack}
        items, locale = self._game.world.items, self._game.locale
        return {item: items[item].name.get(locale) for item in set(state.player.items)}

    def _print(self, *parts: tuple[str, str], end: str = "\n") -> None:
        text = Text.assemble(*((tame(words), style) for words, style in parts))
        self._console.print(text, end=end, soft_wrap=not end)


def _stat(state: View, stat: str) -> str:
    return state.campaign.stat_names[stat] if state.campaign else stat
