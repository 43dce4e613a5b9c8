"""Hold narration that tells of something other than what the rules applied."""

from collections.abc import Iterator
from functools import lru_cache
from threading import Lock

import regex
from cachetools import LRUCache, cached

from lazzi.rules.campaign.deeds import Deed, deeds
from lazzi.rules.campaign.tale import Named, Tale
from lazzi.rules.verdict import Verdict
from lazzi.validation.amounts import is_money
from lazzi.validation.case import Case
from lazzi.validation.language import Language, Pattern
from lazzi.validation.numbers import Number
from lazzi.validation.scene import Reason
from lazzi.validation.text import Span, inside
from lazzi.world.campaigns import phrases

# Characters between a verb and the thing that it acts on.
REACH = 45
_VERBS = ("takes", "finds", "pays")
# A number up to this may well count guards or gulls.
FEW = 10
_QUOTED = regex.compile(r"(?<!\w)['\"«“](?=\S).*?(?:['\"»”](?!\w)|$)")


def check_story(case: Case) -> Iterator[Reason]:
    story = Story(case)
    if why := story.wrong_number():
        yield Reason("price", why, exact=True)
    elif why := story.wrong_goods():
        yield Reason("promise", why)
    elif why := story.wrong_result():
        yield Reason("contradicts", why)
    elif why := story.wrong_body() or story.wrong_people() or story.wrong_place():
        yield Reason("fact", why)


@lru_cache(maxsize=32)
def _cues(language: Language) -> dict[str, Pattern]:
    return {name: language.compile(row) for name, row in phrases(language.code)["cues"].items()}


@cached(
    LRUCache(32),
    key=lambda case: (id(case.world), id(case.scene.state), id(case.verdict), case.locale),
    lock=Lock(),
)
def _happened(case: Case) -> tuple[Tale, Tale, list[Deed], Verdict]:
    """The same for each sentence of a turn. It keeps alive all whose identity is its key."""
    before, after = Tale(case.world, case.scene.state), Tale(case.world, case.state)
    return before, after, deeds(before, after, case.locale), case.verdict


class Story:
    def __init__(self, case: Case) -> None:
        self.case, self.line, self.language = case, case.line, case.language
        self.before, self.tale, self.deeds, _ = _happened(case)
        self.cues = _cues(case.language)
        # What a character says may be an offer, a threat or a lie.
        self._speech = [match.span() for match in _QUOTED.finditer(self.line.plain)]

    def claims(self, cue: str) -> list[Span]:
        """Where the narrator states it as so."""
        language, line = self.language, self.line
        return [
            match.span()
            for match in self.cues[cue].finditer(line.plain)
            for lead in [(line.clause(match.start())[0], match.end())]
            if not any(inside(match.start(), span) for span in self._speech)
            if not self.cues["supposes"].search(line.plain, 0, match.start())
            if not (line.asks or language.denies(line, lead) or language.says("unreal", line, lead))
        ]

    def objects(self, cue: str) -> list[Span]:
        """The words that follow each such claim."""
        ends = [end for _, end in self.claims(cue)]
        # In "you find an inn and pay five gold", the gold is not found.
        verbs = [start for name in _VERBS for start, _ in self.claims(name)] if ends else []
        return [
            (
                end,
                min(self.line.clause(end - 1)[1], end + REACH, *(at for at in verbs if at >= end)),
            )
            for end in ends
        ]

    def moved(self, kind: str, sign: int) -> list[int]:
        return [abs(d.amount) for d in self.deeds if d.kind == kind and d.amount * sign > 0]

    def wrong_number(self) -> str:
        case, tale = self.case, self.tale
        gained, paid = self.moved("gold", 1), self.moved("gold", -1)
        allowed = {"takes": gained, "finds": [*gained, tale.gold], "pays": paid}
        for number in case.numbers:
            if not is_money(case, self.line, number):
                continue
            for cue, sums in allowed.items():
                told = any(inside(number.start, span) for span in self.objects(cue))
                if told and number.value not in sums:
                    return f"{number.value:g} gold did not change hands"
            # A sum that is only asked or offered may be any, unless gold has just moved.
            spoken = any(inside(number.start, span) for span in self._speech)
            kept = self.claims("keeps") or ((gained or paid) and not spoken)
            if kept and number.value not in (*gained, *paid, tale.gold):
                return f"{number.value:g} gold did not change hands"
        true = {abs(d.amount) for d in self.deeds if d.amount} | {
            *(abs(tale.stat(stat)) for stat in tale.campaign.stat_names),
            *map(tale.most, tale.campaign.pools),
            *(tale.gear(item).bonus for item in tale.pack if tale.gear(item).bonus),
        }
        bodily, trimmed = (*self.claims("hurts"), *self.claims("heals")), case.scene.trimmed
        for number in (number for number in case.numbers if number.value not in true):
            if any(inside(number.start, span) for span in bodily) or self._counts_a_stat(number):
                return f"no stat changed by {number.value:g}"
            # The words were written for the amount that was asked, whatever they call the thing.
            doubtful = number.value in trimmed or (trimmed and number.value > FEW)
            if doubtful and number.value not in (tale.gold, *tale.pack.values()):
                return f"{number.value:g} is more than the rules applied"
        return ""

    def _counts_a_stat(self, number: Number) -> bool:
        """Whether it comes just before a stat's name, or is a figure soon after one."""
        tale, line, locale = self.tale, self.line, self.case.locale
        start, end = line.clause(number.start)
        width = 1 if self.language.spaced else 3
        after = [token.end for token in line.tokens if number.end <= token.start < end][:width]
        before = [token.start for token in line.tokens if start <= token.start < number.start][-4:]
        figure = line.plain[number.start : number.end].isdecimal()
        start = min(before, default=number.start) if figure else number.start
        said = tale.key(line.plain[start : max(after, default=number.end)])
        names = tale.campaign.stat_names.items()
        keys = (tale.key(each) for stat, name in names for each in (stat, name.get(locale)))
        # "One might think so."
        return (figure or number.value > 1) and any(key and key <= said for key in keys)

    def wrong_goods(self) -> str:
        gained = self.moved("gold", 1)
        kept = [self.line.clause(start) for start, _ in self.claims("keeps")]
        for span in (*self.objects("takes"), *kept):
            if self._money_in(span) and not (gained or self.moved("gold", -1)):
                return "no gold was gained"
            if thing := self._uncarried(span, tagged=not self.moved("item", 1)):
                return f"the hero was not given {thing}"
        for span in (*self.objects("takes"), *self.objects("finds"), *kept):
            if self.cues["riches"].search(self.line.plain, *span) and self._money_in(span):
                return "no fortune was gained"
        for span in self.objects("finds"):
            counted = any(
                inside(n.start, span) and n.value == self.tale.gold for n in self.case.numbers
            )
            if self._money_in(span) and not (gained or counted):
                return "no gold was found"
            if thing := self._unearned(span):
                return f"the hero has not found {thing}"
        for span in self.objects("pays"):
            if self._money_in(span) and not (gained or self.moved("gold", -1)):
                return "no gold was paid"
            if not self.moved("item", -1) and (held := self._carried(span)):
                return f"the hero still has {held}"
        for start, _ in self.objects("your"):
            near = [token for token in self.line.tokens if token.start >= start][:2]
            if near and (thing := self._uncarried((start, near[-1].end), tagged=False)):
                return f"the hero has no {thing}"
        return ""

    def wrong_result(self) -> str:
        roll = self.case.verdict.roll
        # Later on, a failed hero may well manage to crawl away.
        matters = roll and (roll.passed or not self.case.said)
        if roll and matters and self.claims("fails" if roll.passed else "succeeds"):
            return f"the check {'passed' if roll.passed else 'failed'}"
        return ""

    def wrong_body(self) -> str:
        tale, health = self.tale, self.tale.campaign.health
        kinds = {deed.kind for deed in self.deeds}
        if self.claims("dies") and not tale.ended:
            return "the hero lives"
        if self.claims("hurts") and not (self.moved("stat", -1) or "wound" in kinds):
            return "the hero was not hurt"
        if self.claims("heals") and not (self.moved("stat", 1) or "cure" in kinds):
            return "nothing was restored"
        whole = tale.stat(health) == tale.most(health) and not tale.wounds
        unhurt = tale.stat(health) == self.before.stat(health) and not self.moved("stat", 1)
        if self.claims("whole") and not whole and not (unhurt and self.case.verdict.roll):
            return "the hero is not whole"
        return ""

    def wrong_people(self) -> str:
        tale, text = self.tale, self.line.text
        for person in self._named(tale.people, (0, len(text))):
            name = person.name.get(self.case.locale)
            if self.before.is_dead(person.id):
                mourned = self.cues["gone"].search(self.line.plain)
                if self.claims("revives") or not mourned:
                    return f"{name} is dead"
            elif not tale.is_dead(person.id) and not any(d.kind == "kill" for d in self.deeds):
                for start, end in self.claims("kills"):
                    if self._named({person.id: person}, self._beside(start, end)):
                        return f"{name} lives"
        return ""

    def wrong_place(self) -> str:
        tale = self.tale
        for start, end in self.objects("arrives"):
            near = self.language.content(self.line, (start, end))[
                : 3 if self.language.spaced else 6
            ]
            named = self._named(tale.places, (start, near[-1].end)) if near else []
            if named and tale.at not in [place.id for place in named]:
                return f"the hero is not at {named[0].name.get(self.case.locale)}"
        # A model that is told of a locked door likes to have it give way.
        for place in (tale.places[p] for p in tale.roads(tale.at) if p not in tale.exits):
            name = place.name.get(self.case.locale)
            noun = tale.key(name.split()[-1])
            for start, end in self.objects("enters"):
                if noun <= tale.key(self.line.text[start : min(end, start + len(name) + 8)]):
                    return f"{name} is barred"
        return ""

    def _beside(self, start: int, end: int) -> Span:
        tokens, count = self.line.tokens, 2 if self.language.spaced else 4
        before = [token.start for token in tokens if token.end <= start][-count:]
        after = [token.end for token in tokens if token.start >= end][:count]
        return min(before, default=start), max(after, default=end)

    def _named(self, among: dict[str, Named], span: Span) -> list[Named]:
        tale, text = self.tale, self.line.text[slice(*span)]
        said = tale.key(text)
        # A person is called by any one of their names.
        capitals = tale.key(" ".join(regex.findall(r"\p{Lu}\w+", text)))
        people = among is not tale.places
        return [
            each
            for each in among.values()
            if any(key and key <= said for key in map(tale.key, each.called))
            or (people and self._is_called(each, capitals))
        ]

    def _is_called(self, person: Named, capitals: frozenset[str]) -> bool:
        names = regex.findall(r"\p{Lu}\w+", person.name.get(self.case.locale))
        own = (name for name in names if self.case.dictionary.get(name.lower(), 0) < 4)
        return any(self.tale.key(name) <= capitals for name in own)

    def _money_in(self, span: Span) -> bool:
        case = self.case
        mentions = (m for m in case.canon.currency.find(self.line) if inside(m.start, span))
        return bool(self.language.says("money", self.line, span)) or any(mentions)

    def _carried(self, span: Span) -> str:
        pack = {item: self.tale.items[item] for item in self.tale.pack}
        near = self.language.content(self.line, span)[:3]
        found = self._named(pack, (span[0], near[-1].end)) if near else []
        return found[0].name.get(self.case.locale) if found else ""

    def _unearned(self, span: Span) -> str:
        """One of the author's own things, as what is found: not "a trace of the crown"."""
        tale, line = self.tale, self.line
        for item in self.case.items:
            first = not self.language.content(line, (span[0], item.start))
            own = not (tale.is_ordinary(item.id) or item.id in tale.pack)
            if own and first and inside(item.start, span) and line.plain[item.end :][:2] != "'s":
                return line.plain[item.start : item.end]
        return ""

    def _uncarried(self, span: Span, tagged: bool) -> str:
        """A thing in those words that the hero neither had nor has."""
        line, tale = self.line, self.tale
        had = [t.items[item] for t in (self.before, tale) for item in t.pack]
        owned = frozenset().union(*(tale.key(name) for each in had for name in each.called))
        spans = [match.span() for match in self.cues["gear"].finditer(line.plain, *span)]
        spans += [(m.start, m.end) for m in self.case.items if inside(m.start, span)]
        if tagged and not self._money_in(span):
            spans += [thing for thing in self.case.reading.things if inside(thing[0], span)]
        things = (line.plain[start:end] for start, end in spans)
        return next((thing for thing in things if not tale.key(thing) & owned), "")
