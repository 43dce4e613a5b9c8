"""`say`, `heard`, `retell`, barks and actions, as a game engine sees them."""

from processes import jsonl, parse, run

WORLD = """
    characters:
      tam:
        barks:
          hail: {on: [approach, fog], cooldown: 0, lines: "*waves* Ahoy. [id=ahoy emotion=happy]"}
    events: {fog: {do: {emit: horn}}}
"""


def play(world, *commands):
    events = parse(run("play", world, "--model", "none", "--json", stdin=jsonl(*commands)).stdout)
    return events[1:]


def test_a_greeting_follows_the_ok_as_a_turn_of_its_own(write):
    ok, verdict, action, sentence, done = play(write(WORLD), {"do": "approach", "npc": "tam"})
    tags = {"id": ok["barks"][0], "source": "authored", "emotion": "happy", "line": "tam.ahoy"}

    assert (verdict["bark"], verdict["npc"], done["type"]) == (True, "tam", "done")
    assert action == {"type": "action", "text": "waves", **tags}
    assert sentence == {"type": "sentence", "text": "Ahoy.", **tags}


def test_an_event_hands_back_its_commands(write):
    ok = play(write(WORLD), {"do": "event", "name": "fog", "present": []})

    assert ok == [{"type": "ok", "changes": [{"emit": "horn", "arguments": {}}]}]


def test_say_heard_and_retell(write):
    say = {"do": "say", "id": "t1", "npc": "tam", "outcome": "refuse", "intent": "Stay put."}
    events = play(
        write(WORLD),
        {"do": "heard", "npc": "tam", "line": "Mind the step."},
        say | {"lines": ["No.", "Never."]},
        {"do": "retell", "id": "t2", "of": "t1"},
        say | {"id": "t3", "outcome": "maybe"},
    )

    kinds = ["ok", *["verdict", "sentence", "done"] * 2, "error"]
    assert [event["type"] for event in events] == kinds
    assert {events[2]["text"], events[5]["text"]} == {"No.", "Never."}
    assert (events[4]["id"], events[4]["outcome"], events[4]["changes"]) == ("t2", "refuse", [])


def test_lines_lists_ids_for_recording(write):
    assert parse(run("lines", write(WORLD)).stdout) == [
        {
            "id": "tam.ahoy",
            "npc": "tam",
            "locale": "en",
            "emotion": "happy",
            "text": "*waves* Ahoy.",
        }
    ]
