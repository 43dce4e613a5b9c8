"""Build a tone: a hidden spoken move that shifts affinity, up to a cap."""

from dataclasses import replace

from lazzi.world import schema
from lazzi.world.build import Builder, spaced
from lazzi.world.diagnostics import Code
from lazzi.world.model import NO_LINES, Add, Local, Move, Outcome, Rule, compare, times_key
from lazzi.world.words import build_wording, check_verbatim

# The tones that every language file has examples of, and how a character takes each.
TONES = {"kind": "happy", "rude": "angry", "threatening": "afraid"}
CAP_IN_SHIFTS = 3


def build_tone(b: Builder, npc: str, name: str, tone: schema.Tone) -> Move:
    path = ("characters", npc, "tones", name)
    if name not in TONES and not tone.spoken:
        fix = f"Use {', '.join(TONES)}, or give examples of it under `spoken`."
        b.report.add_at_key(path, Code.MISSING, f'lazzi does not know the tone "{name}"', fix)
    wording = build_wording(b, npc, tone, "talk", path)
    check_verbatim(b, wording, path)
    if name in TONES:
        usual = TONES[name] if TONES[name] in b.file.emotions else ""
        wording = replace(wording, stock=name, emotion=wording.emotion or usual)
    size, key = abs(tone.shift), times_key(npc, name)
    cap = CAP_IN_SHIFTS * size if tone.cap is None else abs(tone.cap)
    whole, rest = divmod(cap, size or 1)
    b.names.read.add(key)
    affinity, sign = b.names.slots[f"{npc}.affinity"], -1 if tone.shift < 0 else 1
    rules = [
        Rule(
            f"{npc}.{name}.{id}",
            Outcome.TALK,
            wording,
            compare(f'{npc}.times("{name}")', key, "<", times),
            effects=(Add(affinity, sign * amount),),
        )
        for id, times, amount in (("shift", whole, size), ("last", whole + 1, rest))
        if times and amount
    ]
    rules.append(Rule(f"{npc}.{name}.capped", Outcome.TALK, wording, path=path))
    return Move(
        id=name,
        label=Local({}, spaced(name).capitalize()),
        phrases=NO_LINES,
        rules=tuple(rules),
        spoken=b.lines(tone.spoken, (*path, "spoken")),
        tone=name,
        hidden=True,
    )
