"""The validator alone, for games that run their own model."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from lazzi.errors import CommandError
from lazzi.game.checker import Checker
from lazzi.game.fit import misfit
from lazzi.game.inputs import check_locale, check_name, check_text
from lazzi.game.orders import check_order
from lazzi.narration.brief import Narrator
from lazzi.narration.keys import seed_of
from lazzi.narration.sentences import action_in, cut, plain
from lazzi.rules.decide import character, decide, settle
from lazzi.rules.effects import fire
from lazzi.rules.state import State
from lazzi.store.reviews import Reviews
from lazzi.validation import ContentHook, Reason, Scene, Validator
from lazzi.world.model import TALK, Assign, Value, World

MOST_SENTENCES = 100


@dataclass(frozen=True, slots=True)
class Vetted:
    status: Literal["pass", "hold"]
    # The line itself, or the authored one that replaces it.
    spoken: str
    reasons: tuple[Reason, ...]


def _speech(sentences: list[str]) -> list[str]:
    return [sentence for sentence in sentences if not action_in(sentence)]


class Vetter:
    """Made by `lazzi.vetter`."""

    def __init__(
        self,
        world: World,
        locale: str | None,
        reviews: Reviews | None,
        content_hook: ContentHook | None,
    ) -> None:
        self._world, self._reviews, self._hook = world, reviews, content_hook
        self._locale = check_locale(world, locale)
        self._loaded: dict[str, tuple[Narrator, Checker]] = {}
        self._load(self._locale)

    def vet(
        self,
        npc: str,
        line: str,
        *,
        move: str = TALK,
        player: str = "",
        events: Iterable[str] = (),
        locale: str | None = None,
        state: Mapping[str, Value] | None = None,
        said: Sequence[str] = (),
        history: Sequence[tuple[str, str]] = (),
        seed: int = 0,
        known: Sequence[str] = (),
        outcome: str | None = None,
        intent: str = "",
    ) -> Vetted:
        """Check `line` as the answer to a move, from the opening plus `state` and `events`.

        Where the game decides, give its `outcome` and `intent` in place of a move.
        """
        world = self._world
        narrator, checker = self._load(check_locale(world, locale or self._locale))
        line, player = check_text("line", line), check_text("player's text", player)
        now = self._state(state or {}, events)
        own = character(world, check_name("character", npc)).moves.get(check_name("move", move))
        if outcome is not None:
            verdict = check_order(narrator, npc, outcome, intent).verdict(npc)
        elif own and own.bark:
            verdict = settle(world, now, npc, own, 0)
        else:
            verdict = decide(world, now, npc, move, seed)
        worded = narrator.to_word(verdict, now, player)
        sentences = cut(line, narrator.speech.abbreviations)
        if len(sentences) + len(said) + len(history) + len(known) > MOST_SENTENCES:
            raise CommandError(f"A line and its context may hold {MOST_SENTENCES} sentences.")
        past = tuple((check_text("history", a), check_text("history", b)) for a, b in history)
        before = tuple(check_text("sentence said", sentence) for sentence in said)
        canon = tuple(check_text("known text", text) for text in known)
        parts = [
            (sentence, (*before, *_speech(sentences[:n])), _speech(sentences[n + 1 : n + 2]))
            for n, sentence in enumerate(sentences)
        ]
        # The cutter drops stray symbols, and nothing unchecked may be spoken.
        if "".join("".join(sentences).split()) != "".join(plain(line).split()):
            parts.append((plain(line), before, []))
        reasons = [] if parts else [Reason("character", "The line is empty.")]
        for sentence, earlier, later in parts:
            action, following = action_in(sentence), partial("".join, later)
            scene = Scene(
                now,
                worded,
                player,
                earlier,
                past,
                action=bool(action),
                known=canon,
                following=following,
            )
            reasons += checker.check(action or sentence, scene, move, seed)
        if not reasons:
            return Vetted("pass", plain(line), ())
        after = now.after(worded.changes)
        authored = narrator.wordings.authored(worded, after, before, (), seed_of(player))
        return Vetted("hold", narrator.speech.joiner.join(authored), tuple(dict.fromkeys(reasons)))

    def _state(self, values: Mapping[str, Value], events: Iterable[str]) -> State:
        world, changes = self._world, []
        for name, value in values.items():
            key = world.variables[name].slot.key if name in world.variables else name
            if fault := misfit(world, key, value):
                raise CommandError(f"The state does not fit the world: {fault}.")
            changes.append(Assign(key, value))
        state = State.start(world).after(changes)
        for event in events:
            state = state.after(fire(world, state, check_name("event", event)))
        return state

    def _load(self, locale: str) -> tuple[Narrator, Checker]:
        if locale not in self._loaded:
            narrator = Narrator(self._world, locale)
            validator = Validator(self._world, locale, content_hook=self._hook)
            validator.load()
            self._loaded[locale] = narrator, Checker(narrator, validator, self._reviews)
        return self._loaded[locale]
