"""From what was sent to who answers, with which move, and who else hears it."""

from collections.abc import Sequence
from dataclasses import dataclass

import regex

from lazzi.errors import CommandError
from lazzi.game.inputs import check_name
from lazzi.game.save import Save, Telling
from lazzi.game.view import Option
from lazzi.languages.words import words
from lazzi.narration.brief import Narrator
from lazzi.rules.company import group_of, in_turn
from lazzi.rules.decide import character, decide, is_open, legal_moves, menu, preview
from lazzi.world.campaign import MASTER
from lazzi.world.diagnostics import did_you_mean
from lazzi.world.model import TALK, Move

MOST_PRESENT = 100
# "Finch, where were you?" and "Where were you, Finch?" speak to Finch, not of him.
_FIRST = regex.compile(r"\s*([^,，:：!！]{1,40}?)\s*[,，:：!！]\s*(.*)", regex.DOTALL)
_LAST = regex.compile(r"(.*)[,，]\s*([^,，]{1,40}?)\s*([.!?。！？]*)\s*", regex.DOTALL)


@dataclass(frozen=True, slots=True)
class Addressing:
    narrator: Narrator
    save: Save

    def options(self, who: str) -> list[Option]:
        """A scene's menu is all of its cast's, each move as NAME.MOVE."""
        world, state, label = self.narrator.world, self.save.state, self.narrator.wordings.label
        if check_name("character", who) not in world.groups:
            return [Option(move.id, label(who, move, state)) for move in menu(world, state, who)]
        options = [Option(TALK, self.narrator.speech.labels["talk"])]
        for npc in self.cast(who):
            name = world.characters[npc].name.get(self.narrator.locale)
            own = (each for each in self.options(npc) if each.id != TALK)
            options += [Option(f"{npc}.{each.id}", f"{name}: {each.label}") for each in own]
        return options

    def cast(self, who: str) -> list[str]:
        """A character alone, or a scene's cast by their claim to answer."""
        world, save = self.narrator.world, self.save
        group = group_of(world, save.state, check_name("character", who))
        if group is None or who != group.id:
            return [who]
        return in_turn(group, save.state, save.last.verdict.npc if save.last else None)

    def present(self, who: str, npc: str, given: Sequence[str] | None) -> tuple[str, ...]:
        """Those whom the game names, or else the rest of the scene."""
        group = group_of(self.narrator.world, self.save.state, who)
        others = self.named(given) if given is not None else group.cast if group else ()
        # A game master hears everything.
        everyone = dict.fromkeys([*others, *[MASTER] * bool(self.narrator.world.campaign)])
        return tuple(other for other in everyone if other != npc)

    def named(self, given: Sequence[str]) -> tuple[str, ...]:
        if isinstance(given, str) or not isinstance(given, Sequence) or len(given) > MOST_PRESENT:
            raise CommandError(f"`present` must be a list of at most {MOST_PRESENT} characters.")
        world = self.narrator.world
        return tuple(dict.fromkeys(character(world, check_name("character", n)).id for n in given))

    def decide(
        self, id: str, who: str, move: str, text: str, present: Sequence[str] | None = None
    ) -> Telling:
        world, state = self.narrator.world, self.save.state
        cast, asked = self.cast(who), None
        if check_name("move", move) == TALK:
            cast, rest = self._spoken_to(cast, text)
            npc, chosen = cast[0], TALK
            if agreed := self._agreed(cast, rest):
                npc, chosen = agreed
            elif heard := self._heard(cast, rest):
                npc, asked = heard[0], heard[1].id if heard[1].confirm else None
                chosen = TALK if asked else heard[1].id
        elif who in world.groups:
            # Several may have the move, and the one who has just offered it is meant.
            last = self.save.last
            if last and last.suggest == move and last.verdict.npc in cast:
                cast = list(dict.fromkeys([last.verdict.npc, *cast]))
            npc, chosen = self._maker(who, self._spoken_to(cast, text)[0] + cast, move)
        else:
            npc, chosen = who, move
        verdict = decide(world, state, npc, chosen, self.save.seed)
        if asked and not verdict.wording.once:
            worded = preview(world, state, npc, asked)
        else:
            worded = self.narrator.to_word(verdict, state, text)
        return Telling(id, verdict, worded, text, (who, move), self.present(who, npc, present))

    def _heard(self, cast: Sequence[str], text: str) -> tuple[str, Move] | None:
        world, state = self.narrator.world, self.save.state
        listening = [npc for npc in cast if self.narrator.listener.listens(npc)] if text else []
        moves = {npc: legal_moves(world, state, npc) for npc in listening}
        return self.narrator.listener.hear(moves, text) if moves else None

    def _agreed(self, cast: Sequence[str], text: str) -> tuple[str, str] | None:
        """A bare yes takes up the spoken move that was offered a moment ago."""
        last, world = self.save.last, self.narrator.world
        if not (last and last.offered and last.verdict.npc in cast):
            return None
        # A yes answers the last question, and only one that was put, on the terms that hold now.
        greeted = self.save.fold.steps[-1].turns[-1] not in (last, *last.barks)
        if greeted or (last.done and not last.sentences) or last.version != world.version:
            return None
        npc = last.verdict.npc
        move = world.characters[npc].moves.get(last.suggest or "")
        if not (move and move.is_spoken and self.narrator.speech.agrees(text)):
            return None
        return (npc, move.id) if is_open(world, self.save.state, npc, move) else None

    def _maker(self, scene: str, cast: Sequence[str], move: str) -> tuple[str, str]:
        npc, dot, name = move.partition(".")
        if dot and npc in cast:
            return npc, name
        world, state = self.narrator.world, self.save.state
        for npc in cast:
            if any(each.id == move for each in legal_moves(world, state, npc)):
                return npc, move
        hint = did_you_mean(move, [option.id for option in self.options(scene)])
        raise CommandError(f'Nobody in {scene} has the move "{move}" now. {hint}')

    def _spoken_to(self, cast: list[str], text: str) -> tuple[list[str], str]:
        """Whom the text calls by name, or else all; and the text without that name."""
        if len(cast) == 1 and not self.narrator.listener.listens(cast[0]):
            return cast, text
        first, last = _FIRST.fullmatch(text), _LAST.fullmatch(text)
        tries = [(first[1], first[2])] if first else []
        tries += [(last[2], last[1] + last[3])] if last else []
        for name, rest in (*tries, (text, "")):
            if called := self._called(cast, set(words(name[:200]))):
                return [called], rest
        return cast, text

    def _called(self, cast: Sequence[str], said: set[str]) -> str | None:
        world, locale, found = self.narrator.world, self.narrator.locale, []
        for npc in cast:
            person = world.characters[npc]
            names = (person.name.get(locale), *person.aliases.get(locale))
            if said and said <= set(words(" ".join(names))) and said - self.narrator.speech.common:
                found.append(npc)
        return found[0] if len(found) == 1 else None
