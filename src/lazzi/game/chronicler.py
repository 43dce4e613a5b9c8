"""Read a log into a chronicle. The log is all that is kept: memories follow from it."""

from dataclasses import replace

from lazzi.game.fold import Fold
from lazzi.game.played import Played
from lazzi.game.records import read_changes
from lazzi.memory.chronicle import Chronicle
from lazzi.memory.entry import Kind, Memory
from lazzi.memory.terms import terms
from lazzi.narration.brief import MOST_TEXT, Narrator
from lazzi.narration.sentences import plain
from lazzi.narration.speech import defused, fill
from lazzi.rules.campaign.dispose import LAPSE
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.knowledge import is_sealed
from lazzi.rules.state import State, keys_written
from lazzi.rules.verdict import HEARD
from lazzi.store.log import Record
from lazzi.world.campaign import MASTER
from lazzi.world.campaigns import phrases
from lazzi.world.model import GOLD, PLAYER, Transfer


def talk_id(turn: str) -> str:
    return f"turn:{turn}"


def story_id(turn: str) -> str:
    return f"story:{turn}"


def deed_id(turn: str) -> str:
    return f"deed:{turn}"


class Chronicler:
    def __init__(self, narrator: Narrator) -> None:
        self._narrator, self._world = narrator, narrator.world
        heroic = phrases(narrator.locale)["memories"] if narrator.world.campaign else {}
        self._words = {**narrator.speech.prompt, **heroic}
        self.chronicle, self.fold = Chronicle(), Fold(narrator.world)
        # For each step: the memories that it made, and those that they replaced.
        self._made: dict[int, list[tuple[int, list[int]]]] = {}
        self._forgotten: set[int] = set()
        self._steps: dict[str, int] = {}
        self._secrets = [entry for entry in self._world.lore.values() if entry.sealed]
        # Which of them are open is worked out again only when something that seals one changes.
        self._seals = {key for e in self._secrets if e.until for _, key in e.until.reads}
        self._open = self._open_now()
        # For each turn, the lore that was open before or after it, which its words may retell.
        self._retold: dict[str, frozenset[str]] = {}
        # How often one was deleted or replaced. A prompt's history may still hold it.
        self.retired = 0

    def apply(self, record: Record) -> None:
        body, fold, chronicle = record.body, self.fold, self.chronicle
        depth, opened = fold.depth, self._open
        fold.apply(record)
        changes = read_changes(body) if "changes" in body else ()
        if body["kind"] == "undo" or any(
            k in self._seals for c in changes for k in keys_written(c)
        ):
            self._open = self._open_now()
        match body["kind"]:
            case "remember":
                self._told(record)
            case "turn" | "say" | "heard" | "bark":
                self._steps[body["id"]] = fold.depth
                self._retold[body["id"]] = opened if opened is self._open else opened | self._open
                self._deeds(fold.turns[body["id"]])
            case "done" if body["id"] in fold.turns:
                played = fold.turns[body["id"]]
                self._talk(played.of or played)
            case "aside":
                self._facts(fold.turns[body["id"]])
            case "pin":
                (chronicle.pins.add if body["on"] else chronicle.pins.discard)(body["memory"])
            case "forget":
                chronicle.pins.discard(body["memory"])
                self.retired += 1
                for place in chronicle.by_id.get(body["memory"], ()):
                    chronicle.alive[place] = 0
                    self._forgotten.add(place)
        for step in range(depth, fold.depth, -1):
            for place, replaced in reversed(self._made.pop(step, ())):
                chronicle.alive[place] = 0
                for old in replaced:
                    chronicle.alive[old] = old not in self._forgotten

    def sealed(self, *states: State) -> frozenset[str]:
        return frozenset(e.id for e in self._secrets if any(is_sealed(e, s) for s in states))

    def _add(self, memory: Memory, locale: str, gates: frozenset[str], gist: str = "") -> bool:
        """Whether it replaced one."""
        chronicle = self.chronicle
        replaced = [
            place
            for place in chronicle.living(memory.id)
            if chronicle.memories[place].witnesses == memory.witnesses
        ]
        for place in replaced:
            chronicle.alive[place] = 0
        place = chronicle.add(memory, locale, gist, gates)
        self._made.setdefault(memory.step, []).append((place, replaced))
        return bool(replaced)

    def _told(self, record: Record) -> None:
        body = record.body
        if not record.text:
            return
        when, _, text = record.text.partition("\n")
        witnesses = None if body["witnesses"] is None else tuple(body["witnesses"])
        kind: Kind = "claim" if body["claim"] else "fact"
        memory = Memory(
            body["memory"], text, kind, when, body["place"], witnesses, self.fold.depth, told=True
        )
        gates = self._naming(record.text)
        # A player's guess is not withheld for being right: that would tell them so.
        for played in self.fold.turns.values() if gates and body["claim"] else ():
            gates -= frozenset() if played.undone else self._naming(played.text or "")
        self.retired += self._add(memory, body["locale"], gates)

    def _deeds(self, played: Played) -> None:
        moved = [c for c in played.verdict.changes if isinstance(c, Transfer)]
        # What a game master gives and takes is on the sheet, which every prompt has.
        mine = (c for c in moved if PLAYER in (c.source, c.target) and not played.tale)
        rows = map(self._deed, mine)
        if text := self._narrator.speech.joiner.join(filter(None, rows)):
            memory = self._of(played, deed_id(played.id), text, "event")
            self._add(memory, self._narrator.locale, self._naming(text))

    def _deed(self, change: Transfer) -> str:
        narrator, world = self._narrator, self._world
        got = change.target == PLAYER
        other = world.characters.get(change.source if got else change.target)
        item = world.currency if change.thing == GOLD else world.items.get(change.thing)
        if not (other and item):
            return ""
        thing = item.name.get(narrator.locale) or narrator.speech.currency
        if change.amount != 1 or change.thing == GOLD:
            thing = f"{change.amount} {thing}"
        values = {"name": other.name.get(narrator.locale), "thing": thing}
        return fill(self._words["gave" if got else "was_given"], values)

    def _talk(self, played: Played) -> None:
        narrator, verdict = self._narrator, played.verdict
        speech, speaker = narrator.speech, self._world.characters.get(verdict.npc)
        typed = plain(played.text or "")[:MOST_TEXT]
        reply = speech.joiner.join(played.sentences)[:MOST_TEXT]
        scripted, id = verdict.rule == HEARD, talk_id(played.id)
        if played.undone or not speaker or not (typed or (reply and (scripted or verdict.changes))):
            return
        if played.tale:
            self._story(played, typed, reply)
            return
        name = speaker.name.get(narrator.locale)
        text = speech.joiner.join(
            fill(self._words[key], {"name": name, "text": defused(said)})
            for key, said in (("claimed", typed), ("answered", reply))
            if said
        )
        gates = self._retold[played.id]
        memory = self._of(played, id, text, "claim" if typed else "speech")
        gates |= self._naming(reply) if scripted else frozenset()
        self._retell(memory, played.locale, gates, f"{typed} {reply}".strip())

    def _story(self, played: Played, typed: str, reply: str) -> None:
        """What the hero tried is kept apart from what the game master said came of it."""
        gates, locale = self._retold[played.id], played.locale
        if played.verdict.rule == LAPSE:
            return
        if typed:
            text = fill(
                phrases(self._narrator.locale)["prompt"]["past"], {"text": f"'{defused(typed)}'"}
            )
            self._retell(self._of(played, talk_id(played.id), text, "claim"), locale, gates, typed)
        if reply:
            self._retell(self._of(played, story_id(played.id), reply, "speech"), locale, gates)

    def _facts(self, played: Played) -> None:
        locale, tale = played.locale, Tale(self._world, self.fold.state)
        witnesses = (MASTER, *(npc for npc in tale.here if npc in self._world.characters))
        typed, told = (
            set(terms(text or "", locale)) for text in (played.text, " ".join(played.sentences))
        )
        for number, fact in enumerate(played.aside.get("facts", ()), 1):
            # A model may write down what the player asserted, though the story never bore it out.
            words = set(terms(fact, locale))
            echoed = len(words & (typed - told)) > len(words & told)
            memory = self._of(
                played, f"fact:{played.id}:{number}", fact, "claim" if echoed else "event"
            )
            self._add(replace(memory, witnesses=witnesses), locale, self._retold[played.id])

    def _retell(self, memory: Memory, locale: str, gates: frozenset[str], gist: str = "") -> None:
        """Told again, a turn that was deleted stays so."""
        if self._forgotten.isdisjoint(self.chronicle.by_id.get(memory.id, ())):
            self._add(memory, locale, gates, gist)

    def _open_now(self) -> frozenset[str]:
        return frozenset(e.id for e in self._secrets if not is_sealed(e, self.fold.state))

    def _of(self, played: Played, id: str, text: str, kind: Kind) -> Memory:
        npc = played.verdict.npc
        speaker = self._world.characters.get(npc)
        place, witnesses = (speaker.at if speaker else None) or "", (npc, *played.present)
        if self._world.campaign:
            place = Tale(self._world, played.before.after(played.verdict.changes)).at
        return Memory(id, text, kind, "", place, witnesses, self._steps[played.id])

    def _naming(self, text: str) -> frozenset[str]:
        """The lore whose sealed words it has."""
        return frozenset(self._narrator.secrets_in(text) if self._secrets else ())
