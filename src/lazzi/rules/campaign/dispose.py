"""From a game master's proposal to a verdict. The die is cast only once the check is bounded."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from lazzi.errors import CommandError
from lazzi.rules.campaign import goods, land, stats
from lazzi.rules.campaign.dice import Die
from lazzi.rules.campaign.draft import Draft, Note, Why
from lazzi.rules.campaign.proposal import Check, Proposal, Wish
from lazzi.rules.campaign.tale import Tale
from lazzi.rules.state import State
from lazzi.rules.verdict import Rolled, Verdict
from lazzi.world.campaign import CLOCK, MASTER, ROLLS, SCENE, SCENE_AT, SPENT, TURNS, stat_key
from lazzi.world.model import GOLD, Outcome, World

# In place of a rule's id. After `FELL` the hero was knocked out; under `LAPSE` nothing happened.
PROPOSED, RESTED, FELL, LAPSE = "proposed", "rested", "fell", "lapse"
NAMED = ("stat", "gain", "lose", "craft", "travel", "meet", "kill", "wound", "cure")
TYPES = (*NAMED, GOLD, "rest")
# What a payment can be for, and what falls with it.
BOUGHT = ("gain", "craft", GOLD, "stat", "cure", "travel")
UNDONE = tuple(type for type in TYPES if type not in ("stat", "wound"))
# Minutes on the game's clock.
ACTION, JOURNEY, SLEEP = 10, 30, 480


@dataclass(frozen=True, slots=True)
class Ruling:
    verdict: Verdict
    notes: tuple[Note, ...] = ()
    skill: str = ""


def check_alive(world: World, state: State) -> None:
    if world.campaign and Tale(world, state).ended:
        raise CommandError(
            "The hero is dead, and in this campaign that is final. Start a new save."
        )


def lapse(move: str) -> Ruling:
    return Ruling(Verdict(MASTER, move, Outcome.TALK, rule=LAPSE))


def dispose(world: World, state: State, seed: int, move: str, proposal: Proposal) -> Ruling:
    check_alive(world, state)
    draft = Draft(Tale(world, state))
    skill, roll = _roll(draft, seed, proposal.check) if proposal.check else ("", None)
    failed = roll is not None and not roll.passed
    wishes = _sorted(draft, proposal.failure_changes if failed else proposal.changes)
    _grant(draft, wishes, passed=roll is not None and roll.passed)
    changed = draft.tale.state != state.after(draft.changes[: bool(roll)])
    rule = FELL if _fall(draft) else RESTED if wishes["rest"] else PROPOSED
    _pass_time(draft, slept=rule != PROPOSED)
    outcome = Outcome.REFUSE if failed else Outcome.ACCEPT if roll or changed else Outcome.TALK
    verdict = Verdict(MASTER, move, outcome, tuple(draft.changes), rule, roll)
    return Ruling(verdict, tuple(draft.notes), skill)


def _roll(draft: Draft, seed: int, check: Check) -> tuple[str, Rolled]:
    tale, bounds = draft.tale, draft.tale.bounds
    label = stats.recognise(tale, check.skill)
    skill = label.meant if label and label.meant in tale.campaign.skills else ""
    if not skill:
        # Dropping the check would grant its success for nothing.
        draft.notes.append(Note("check", check.skill, "unknown", refused=False))
    difficulty = max(bounds.easiest, min(check.difficulty, bounds.hardest))
    draft.trim("check", skill, "bound", check.difficulty, difficulty)
    face = Die.of(seed, tale.number(ROLLS)).face()
    draft.add(ROLLS, 1)
    return skill, Rolled(face, face + (tale.bonus(skill) if skill else 0), difficulty)


def _sorted(draft: Draft, wishes: Sequence[Wish]) -> dict[str, list[Wish]]:
    found: dict[str, list[Wish]] = defaultdict(list)
    for wish in wishes:
        type = wish.type.casefold()
        named = draft.tale.key(wish.name) or draft.tale.is_id(wish.name)
        if wish.held or type not in TYPES or (type in NAMED and not named):
            draft.refuse(type, wish.name, "held" if wish.held else "unknown", wish.amount)
            continue
        if type in ("stat", "gain", "lose") and goods.is_money(draft.tale, wish.name):
            amount = wish.amount or 0 if type == "stat" else abs(wish.amount or 1)
            type, wish = GOLD, Wish(type=GOLD, amount=-amount if type == "lose" else amount)
        elif type == "gain" and (wish.amount or 0) < 0:
            type = "lose"
        found[type].append(wish.model_copy(update={"type": type}))
    return found


def _grant(draft: Draft, wishes: dict[str, list[Wish]], passed: bool) -> None:
    campaign = draft.tale.campaign
    asked = stats.gather(draft, wishes["stat"])
    spent = {n: v for n, v in asked.losses.items() if n in campaign.pools and n != campaign.health}
    for name in (name for name in asked.losses if name not in spent):
        stats.lose(draft, name, asked.losses[name])
    for wish in wishes["wound"]:
        stats.wound(draft, wish.name)
    trial = Draft(draft.tale)
    why: Why = "down"
    # Nobody who is down goes on to gain anything.
    if draft.tale.stat(campaign.health):
        why = "unpaid"
        if _trade(trial, wishes, spent):
            _favour(trial, wishes, asked, passed)
            # What is paid and what is got go together, be it an item, a cure or a passage.
            pays = wishes["lose"] or wishes["craft"] or any(map(_is_price, wishes[GOLD]))
            if not (pays and any(map(_is_denial, (*draft.notes, *trial.notes)))):
                draft.take_over(trial)
                return
    draft.notes += (note for note in trial.notes if note.refused)
    told = {(note.type, note.name) for note in trial.notes if note.refused}
    undone = [(t, GOLD if t == GOLD else w.name, w.amount) for t in UNDONE for w in wishes[t]]
    undone += (("stat", name, amount) for name, amount in asked.gains.items())
    undone += (("stat", name, -amount) for name, amount in spent.items())
    undone += (("stat", f"max_{name}", amount) for name, amount in asked.maxima.items())
    for type, name, amount in (each for each in undone if each[:2] not in told):
        draft.refuse(type, name, why, amount)
    del wishes["rest"]


def _is_price(wish: Wish) -> bool:
    return (wish.amount or 0) < 0


def _is_denial(note: Note) -> bool:
    return note.refused and note.type in BOUGHT and (note.asked or 0) >= 0


def _favour(draft: Draft, wishes: dict[str, list[Wish]], asked: stats.Asked, passed: bool) -> None:
    """All that is neither a hurt nor goods."""
    healed = [name for name, amount in asked.gains.items() if stats.gain(draft, name, amount)]
    if wishes["rest"]:
        stats.rest(draft)
    recovering = bool(wishes["rest"]) or draft.tale.campaign.health in healed
    for pool, amount in asked.maxima.items():
        stats.shift_maximum(draft, pool, amount, recovering)
    for wish in wishes["cure"]:
        stats.cure(draft, wish.name, recovering or passed)
    for type, grant in (("kill", land.kill), ("travel", land.travel), ("meet", land.meet)):
        for wish in wishes[type]:
            grant(draft, wish.name)


def _trade(draft: Draft, wishes: dict[str, list[Wish]], spent: dict[str, int]) -> bool:
    """False if the hero cannot pay."""
    tale = draft.tale
    sums = [wish.amount or 0 for wish in wishes[GOLD]]
    price, takings = -sum(n for n in sums if n < 0), sum(n for n in sums if n > 0)
    costs, payable = goods.owed(draft, [*wishes["lose"], *wishes["craft"]])
    dues = [
        (GOLD, GOLD, price, tale.gold),
        *(("stat", n, v, tale.stat(n)) for n, v in spent.items()),
    ]
    for type, name, amount, has in dues:
        if amount > has:
            draft.refuse(type, name, "lacking", -amount)
            payable = False
    if not payable:
        return False
    for wish in (*wishes["gain"], *wishes["craft"]):
        if note := goods.refusal(draft.tale, wish):
            draft.notes.append(note)
        else:
            goods.gain_item(draft, wish)
    if takings:
        goods.gain_gold(draft, takings)
    draft.hand(GOLD, -price)
    for name, amount in spent.items():
        stats.lose(draft, name, amount)
    for item, amount in costs.items():
        goods.take(draft, item, amount)
    return True


def _fall(draft: Draft) -> bool:
    """Where death is not final, a hero at no health comes to hours later, and poorer."""
    tale = draft.tale
    if tale.stat(tale.campaign.health) or tale.campaign.permadeath:
        return False
    draft.put(stat_key(tale.campaign.health), 1)
    draft.hand(GOLD, -(tale.gold // 2))
    return True


def _pass_time(draft: Draft, slept: bool) -> None:
    tale, bounds = draft.tale, draft.tale.bounds
    draft.add(CLOCK, SLEEP if slept else JOURNEY if tale.at != draft.before.at else ACTION)
    draft.add(TURNS, 1)
    began, length = tale.state.get(SCENE_AT) or draft.before.at, tale.number(SCENE) + 1
    if length >= bounds.longest_scene or (length >= bounds.shortest_scene and tale.at != began):
        began, length = tale.at, 0
        for what in tale.kept(SPENT):
            draft.put(SPENT + what, 0)
    draft.put(SCENE_AT, began)
    draft.put(SCENE, length)
    land.ripen(draft)
