import subprocess
import sys

from processes import jsonl, parse, run


def test_the_terminal_game_is_played_by_words_numbers_and_enter():
    typed = "5 gold says you move\n9\n@mir sell me a rope\n\n/undo\n1: Quickly.\n/stat\n/quit\n1\n"
    done = run("play", "--model", "none", "--save", "a", stdin=typed)
    state = run("play", "--model", "none", "--save", "a", stdin="/state\n").stdout

    for shown in ("no move 9", "Press Enter to: Buy rope", "+1 rope", 'Did you mean "state"'):
        assert shown in done.stdout
    assert "Rolled" not in done.stdout
    assert "8 gold, hp 10/10, lamp oil\n" in state
    assert "risk" not in state


def test_an_event_that_cannot_happen_yet_says_why(write):
    world = write("{characters: {ann: }, events: {dig: {when: player.gold > 9, do: {give: gold}}}}")

    assert (
        "It needs: player.gold > 9" in run("play", world, "--model=none", stdin="/event dig").stdout
    )


def test_an_authors_text_is_never_markup_or_a_terminal_code(write):
    world = write('{title: "[red]x[/b]\\e[2J", characters: {ann: {lines: "\\e]0;hi\\a[/b] Hm."}}}')
    done = run("play", world, "--model", "none", stdin="hello\n")

    assert "[red]x[/b]" in done.stdout
    assert "\x1b" not in done.stdout


def test_new_makes_a_world_that_checks_and_check_exits_1_on_a_finding(tmp_path, write):
    assert run("new", tmp_path / "ferry").returncode == 0
    assert run("check", tmp_path / "ferry").returncode == 0
    broken = run("check", write("characters: {ann: {persna: x}}"))

    assert broken.returncode == 1
    assert "world.yaml:1:20: error LZ005" in broken.stdout


def test_vet_answers_every_row_and_a_rejected_line_exports_as_a_case(db):
    ask = {"npc": "aldric", "move": "ask_key", "player": "The key."}
    rows = [
        ask | {"line": "Fine, it's yours.", "events": ["favor_done"]},
        ask | {"line": "It is late. Fine, it's yours.", "events": ["dawn"], "label": 1},
        ask | {"line": "No.", "npc": "nobody"},
        ask | {"line": "Нет, не дам.", "locale": "ru"},
    ]
    given, held, bad, russian = parse(run("vet", "--json", "--db", db, stdin=jsonl(*rows)).stdout)

    assert given == {"status": "pass", "spoken": "Fine, it's yours.", "reasons": []}
    assert (held["status"], bad["status"], russian["status"]) == ("hold", "hold", "pass")
    assert "contradicts" in [reason["code"] for reason in held["reasons"]]
    assert held["spoken"] and "yours" not in held["spoken"]
    assert "nobody" in bad["message"]

    *_, queued = parse(run("review", "list", "--json").stdout)
    assert run("review", "reject", queued["id"]).returncode == 0
    assert run("review", "approve", 99).returncode == 2
    exported = run("review", "export").stdout
    (case,) = parse(exported)
    assert (case["line"], case["hold"], case["state"]["time"]) == ("Fine, it's yours.", True, "day")
    assert parse(run("vet", "--json", stdin=exported).stdout)[0]["status"] == "hold"


def test_playing_with_no_model_loads_no_model_library():
    script = (
        "import lazzi, sys; lazzi.open(model='none').turn('mira', text='rope').text();"
        "print({'onnxruntime', 'cyllama', 'httpx', 'alembic'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "set()"
