"""A game master's prompt: a fixed part, then a story that only grows, then the action."""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from lazzi.narration.brief import Narrator
from lazzi.narration.campaign.shape import MOODS, TERRAINS
from lazzi.narration.keys import seed_of
from lazzi.narration.sentences import plain
from lazzi.narration.speech import defused, fill
from lazzi.rules.campaign.tale import Tale
from lazzi.world.campaign import CALLING, CLOCK, MASTER, PERSON, STYLE, Style
from lazzi.world.campaigns import phrases
from lazzi.world.model import GENDER, NAME

# The most people, dead people and roads that are named in a row of the sheet.
MOST_NAMED = 8
_ANGLES = str.maketrans("<>", "‹›")
_TIMES = ((5, "night"), (8, "dawn"), (18, "day"), (21, "dusk"), (24, "night"))


def untagged(text: str) -> str:
    """Nothing in it can open or close a tag, or pass for one of lazzi's notes."""
    return defused(plain(unicodedata.normalize("NFKC", text))).translate(_ANGLES)


def tagged(text: str) -> str:
    return f"<player_action>{untagged(text)}</player_action>"


def time_of_day(tale: Tale) -> str:
    return next(name for end, name in _TIMES if tale.number(CLOCK) // 60 % 24 < end)


def style_of(tale: Tale) -> Style:
    return tale.campaign.styles[str(tale.state.get(STYLE))]


class Prompter:
    def __init__(self, narrator: Narrator, local: bool) -> None:
        """A `local` model is held to a grammar in which it names the kind of action first."""
        self.narrator, self._locale, self._local = narrator, narrator.locale, local
        self._phrases = phrases(narrator.locale)
        self.system = cache(self._system)

    def say(self, key: str, **values: object) -> str:
        return fill(self._phrases["prompt"][key], values)

    @property
    def samples(self) -> list[str]:
        """The examples' narration, which a small model would otherwise copy."""
        examples = self._phrases["examples"]
        return [text for each in examples for key, text in each.items() if "narration" in key]

    def action(self, tale: Tale, text: str, crafting: bool) -> str:
        style = style_of(tale)
        reminder = f"{style.reminder.get(self._locale)} {self.say('length', count=style.sentences)}"
        return "\n".join([tagged(text), *[self.say("craft")] * crafting, reminder])

    def rows(self, tale: Tale, seed: int) -> list[str]:
        """The sheet. A row is written into the story whenever it has changed."""
        narrator, locale, state = self.narrator, self._locale, tale.state
        campaign, place = tale.campaign, tale.world.places.get(tale.at)
        where = [self.say("place", name=tale.places[tale.at].name.get(locale))]
        where.append(place.about.get(locale) if place else "")
        where.append(self._list("exits", (tale.places[p].name.get(locale) for p in tale.exits)))
        pools = (
            f"{campaign.stat_names[p].get(locale)} {tale.stat(p)}/{tale.most(p)}"
            for p in campaign.pools
        )
        carried = (
            tale.items[item].name.get(locale) + f" x{count}" * (count > 1)
            for item, count in tale.pack.items()
        )
        pack = ", ".join(name for name in carried if narrator.is_open(name, state))
        dead = (e.name.get(locale) for e in tale.people.values() if tale.is_dead(e.id))
        rows = [
            self.say("hero", name=self._hero(tale)),
            " ".join(filter(None, where)),
            self._list("here", (self._person(tale, p, seed) for p in tale.here))
            or self.say("alone"),
            self._list("dead", dead),
            self.say("time", name=self._phrases["times"][time_of_day(tale)]),
            self._list("sheet", [*pools, f"{tale.gold} {narrator.wordings.currency}"]),
            self.say("pack", names=pack) if pack else self.say("empty"),
            self._list("wounds", (w.name.default for w in tale.wounds.values()))
            or self.say("whole"),
            self._stranger(tale, seed),
            *narrator.facts(MASTER, state).splitlines(),
            *(note.text for note in narrator.notes(MASTER).current(state, state)),
        ]
        return [untagged(row) for row in rows if row]

    def traits(self, tale: Tale, id: str, seed: int) -> str:
        """Drawn from the save's seed, so that someone met in play stays who they were."""
        kinds = ("looks", "manners") if id in tale.kept(PERSON) else ()
        return ", ".join(_pick(self._phrases[kind], seed, kind, id) for kind in kinds)

    def _person(self, tale: Tale, id: str, seed: int) -> str:
        name, traits = tale.people[id].name.get(self._locale), self.traits(tale, id, seed)
        return f"{name} ({traits})" if traits else name

    def _stranger(self, tale: Tale, seed: int) -> str:
        names = tale.campaign.names.by_locale.get(self._locale) or self._phrases["names"]
        taken = {tale.key(name) for person in tale.people.values() for name in person.called}
        free = [name for name in names if tale.key(name) not in taken]
        name = _pick(free, seed, "name", len(tale.people)) if free else ""
        return name and self.say("stranger", name=name)

    def _hero(self, tale: Tale) -> str:
        locale, state = self._locale, tale.state
        calling = tale.campaign.callings.get(str(state.get(CALLING)))
        gender = state.get(GENDER) if state.get(GENDER) in ("male", "female") else ""
        name = state.get(NAME) or tale.world.player_name.get(locale)
        return ", ".join(
            map(str, filter(None, (name, calling and calling.name.get(locale), gender)))
        )

    def _list(self, key: str, names: Iterable[str]) -> str:
        listed = ", ".join(list(names)[-MOST_NAMED:])
        return listed and self.say(key, names=listed)

    def _system(self, style: str) -> str:
        world, locale = self.narrator.world, self._locale
        assert world.campaign
        pools, skills = (", ".join(each) for each in (world.campaign.pools, world.campaign.skills))
        setting = world.setting.get(locale)
        scenes = {"terrains": ", ".join(TERRAINS), "moods": ", ".join(MOODS)}
        rows = [
            self.say("role"),
            self.say("kinds" if self._local else "changes", pools=pools, skills=skills),
            self.say("words", language=self.say("language"), **scenes),
            self.say("examples"),
            *map(self._example, self._phrases["examples"]),
            setting and self.say("setting", text=setting),
            # A place is described when the hero is there.
            *(note.text for note in self.narrator.notes(MASTER).standing if note.lore),
            world.characters[MASTER].persona.get(locale),
            world.campaign.styles[style].block.get(locale),
        ]
        return "\n".join(filter(None, rows))

    def _example(self, written: dict[str, Any]) -> str:
        campaign = self.narrator.world.campaign
        assert campaign

        def changes(key: str) -> list[dict[str, object]]:
            values = {"health": campaign.health}
            return [
                {k: int(v) if k == "amount" else fill(v, values) for k, v in change.items()}
                for change in written.get(key, ())
            ]

        risky = "difficulty" in written
        check = risky and {"skill": campaign.skills[0], "difficulty": int(written["difficulty"])}
        reply: dict[str, object] = (
            {"attempt": written["do"], "kind": written["kind"]} if self._local else {}
        )
        reply |= {"check": check or None, "changes": changes("changes")}
        reply |= {"failure_changes": changes("failure_changes")} if risky else {}
        reply |= {"result": self._phrases["lines"]["passed"]} if risky and self._local else {}
        reply |= {"narration": written["narration"], "facts": written.get("facts", [])}
        reply |= {"failure_narration": written["failure_narration"]} if risky else {}
        if "actions" in written:
            scene = {"terrain": TERRAINS[1], "mood": MOODS[0]}
            reply |= {"actions": written["actions"], "scene": scene, "seeds": []}
        asked = "" if self._local else tagged(written["do"]) + "\n"
        return asked + json.dumps(reply, ensure_ascii=False)


def _pick(among: Sequence[str], *key: object) -> str:
    return among[seed_of(*key) % len(among)]
