"""Bounds on travel, on who is met and killed, and on what ripens off-screen."""

from lazzi.rules.campaign.draft import Draft, Note
from lazzi.rules.campaign.tale import Tale, id_of, written
from lazzi.world.campaign import AT, CLOCK, DEAD, MASTER, PERSON, PLACE, SEED, TURNS
from lazzi.world.model import NAME

MOST_PLACES = MOST_PEOPLE = 1000
LONGEST_RIPENING = 72


def find_place(tale: Tale, name: str) -> str | None:
    places = tale.places
    near = [places[place] for place in (*tale.roads(tale.at), tale.at) if place in places]
    gated = [places[place] for place in tale.campaign.gates]
    # Two places may have one name, and then the nearer is meant.
    return (
        tale.same(name, [*near, *places.values()])
        or tale.within(name, near)
        or tale.within(name, places.values())
        or tale.around(name, gated)
        # "The old Eel Pot Inn" is that inn, though "market cellar" is not the market.
        or tale.around(name, (each for each in near if len(tale.key(each.name.default)) > 1))
    )


def first_step(tale: Tale, goal: str) -> str | None:
    """The exit that begins the shortest way there, past no gate that is shut now."""
    steps = {place: place for place in tale.exits}
    reached = list(steps)
    for place in reached:
        for other in tale.roads(place) if tale.is_open(place) else ():
            if other not in steps and other != tale.at:
                steps[other] = steps[place]
                reached.append(other)
    return steps.get(goal)


def travel(draft: Draft, name: str) -> None:
    tale = draft.tale
    place = find_place(tale, name)
    if place == tale.at:
        return
    if tale.at != draft.before.at:
        draft.refuse("travel", name, "bound")
    elif place in tale.exits:
        draft.put(AT, place or "")
    elif place:
        draft.refuse("travel", name, "barred" if place in tale.roads(tale.at) else "no_road")
    elif len(tale.kept(PLACE)) >= MOST_PLACES:
        draft.refuse("travel", name, "full")
    elif not draft.spend("places", tale.bounds.places, 1):
        draft.refuse("travel", name, "budget")
    else:
        draft.put(PLACE + id_of(name), written(name=name, **{"from": tale.at}))
        draft.put(AT, id_of(name))


def find_person(tale: Tale, name: str) -> str | None:
    people = tale.people
    here = [people[person] for person in tale.here]
    # A longer name must not raise the dead, or make a double of an authored character.
    kept = [each for each in people.values() if each.authored or tale.is_dead(each.id)]
    return (
        tale.same(name, people.values())
        or tale.within(name, here)
        or tale.within(name, people.values())
        or tale.around(name, [*here, *kept])
    )


def meet(draft: Draft, name: str) -> None:
    tale = draft.tale
    person = find_person(tale, name)
    if person is None:
        _add_person(draft, "meet", name)
    elif tale.is_dead(person):
        draft.refuse("meet", name, "dead")
    elif not tale.people[person].authored:
        draft.put(PERSON + person, written(**tale.kept(PERSON)[person] | {"at": tale.at}))
    elif not tale.is_here(person):
        draft.refuse("meet", name, "absent")


def kill(draft: Draft, name: str) -> None:
    tale = draft.tale
    # A nameless foe is one of a kind: the death of "wolf" must not bar all wolves.
    person = find_person(tale, name) or (
        None if name.islower() else _add_person(draft, "kill", name)
    )
    if person is None:
        return
    if tale.is_dead(person):
        draft.refuse("kill", name, "dead")
    elif not draft.tale.is_here(person):
        draft.refuse("kill", name, "absent")
    elif draft.tale.people[person].authored and person not in tale.campaign.mortal:
        draft.refuse("kill", name, "authored")
    else:
        draft.put(DEAD + person, 1)


def _add_person(draft: Draft, type: str, name: str) -> str | None:
    tale, count = draft.tale, len(draft.tale.kept(PERSON))
    hero = str(tale.state.get(NAME) or tale.world.player_name.default)
    if id_of(name) == MASTER or tale.key(name) == tale.key(hero):
        draft.notes.append(Note(type, name, "authored", refused=type == "kill"))
    elif count >= MOST_PEOPLE or not draft.spend("people", tale.bounds.people, 1):
        # The meeting is none the less true for going unrecorded. A death would be forgotten.
        draft.notes.append(Note(type, name, "budget", refused=type == "kill"))
    else:
        draft.put(PERSON + id_of(name), written(name=name, at=tale.at, number=count))
        return id_of(name)
    return None


def plant(draft: Draft, text: str, hours: int) -> None:
    tale = draft.tale
    if len(tale.kept(SEED)) < tale.bounds.seeds and draft.spend("seeds", 1, 1):
        due = tale.number(CLOCK) + 60 * max(1, min(hours, LONGEST_RIPENING))
        # No authored id begins with this sign.
        draft.put(f"{SEED}+{tale.number(TURNS)}", written(text=text, due=due))


def ripen(draft: Draft) -> None:
    """One seed a turn, the one that has been ripe for longest."""
    seeds, now = draft.tale.seeds, draft.tale.number(CLOCK)
    if ripe := [(due, id) for id, (due, _) in seeds.items() if due <= now]:
        draft.put(SEED + min(ripe)[1], 0)
