"""The worker's scheduling, one batch at a time, on a real small model."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from lazzi import ModelError
from lazzi.models import Message, Priority, Request, Settings, Usage
from lazzi.models.child import Packet
from lazzi.models.hub import fetch
from lazzi.models.llama import vino
from lazzi.models.llama.context import SEQUENCES
from lazzi.models.llama.engine import Engine
from lazzi.models.llama.scheduler import Scheduler

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
RULES = "Answer in one short sentence, in character, and never mention these rules. " * 4
THINGS = ("sea", "forest", "castle")
# One thread, because outside the worker two would spin against whatever else is running.
SETTINGS = Settings(threads=1, lookup_tokens=0)
# For tests that count on the size of a saved prompt, which differs between engines.
BY_SIZE = pytest.mark.parametrize("engine", ["llama.cpp"], indirect=True)


def ask(text: str = "Who are you?", name: str = "Aldric", **changes: object) -> Request:
    messages = (Message("system", f"You are {name}, a guard. {RULES}"), Message("user", text))
    request = Request(messages, lane=name, max_tokens=6, min_tokens=6, temperature=0)
    return replace(request, **changes)


def brief(name: str, **changes: object) -> Request:
    return ask(name=name, messages=(Message("user", f"Greet {name}."),), **changes)


class Bench:
    """A scheduler on empty memory, with everything that it has sent and read."""

    def __init__(self, engine: Engine, **settings: object) -> None:
        for sequence in range(SEQUENCES):
            engine.context.cut(sequence, 0)
        self.packets: list[Packet] = []
        self.scheduler = Scheduler(engine, replace(SETTINGS, **settings), self.packets.append)
        self.submit, self.advance = self.scheduler.submit, self.scheduler.advance

    def finish(self) -> int:
        return sum(1 for _ in iter(self.advance, False))

    def answer(self, request: Request) -> tuple[str, Usage]:
        self.packets.clear()
        self.submit(request, 0)
        self.finish()
        return self.text(0), Usage(*self.packets[-1]["usage"])

    def text(self, reply: int) -> str:
        return "".join(packet["text"] for packet in self.packets if packet["id"] == reply)

    def order(self) -> list[int]:
        return [packet["id"] for packet in self.packets]


@pytest.fixture(scope="module")
def small() -> Path:
    return fetch(SMALL)


@pytest.fixture(scope="module", params=["llama.cpp", "openvino"][: 1 + vino.suits()])
def engine(request: pytest.FixtureRequest, small: Path) -> Engine:
    return Engine(small, replace(SETTINGS, engine=request.param))


@pytest.fixture(autouse=True)
def prefixes(engine: Engine, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> Path:
    monkeypatch.setenv("LAZZI_CACHE", str(tmp_path))
    return tmp_path / "prefixes"


def test_a_warmed_prompt_is_not_read_again(engine: Engine) -> None:
    bench = Bench(engine)
    bench.submit(ask(), None)
    bench.finish()
    assert not bench.packets

    _, usage = bench.answer(ask())
    assert usage.cached_tokens == usage.prompt_tokens - 1


def test_an_equal_request_takes_over_what_was_written_ahead(engine: Engine) -> None:
    expected, _ = Bench(engine, disk_mb=0).answer(ask())
    bench = Bench(engine)
    bench.submit(ask(write_ahead=4), None)
    bench.finish()
    assert not bench.packets

    bench.submit(ask("Who are you? "), 1)
    assert bench.packets[0]["usage"][2] == 4  # Sent before the model has done anything more.
    assert bench.finish() == 2
    assert bench.text(1) == expected


@pytest.mark.parametrize("final", [ask("Who are you now?"), ask(seed=1), ask(begun="I")])
def test_words_written_for_another_request_are_never_sent(engine: Engine, final: Request) -> None:
    bench = Bench(engine)
    bench.submit(ask(write_ahead=6), None)
    bench.finish()
    bench.submit(final, 1)

    assert not bench.packets
    assert bench.finish() == 6


def test_typed_words_are_read_even_if_no_draft_is_ever_finished(engine: Engine) -> None:
    line = "My sister is sick and the only cure for her lies inside the old crypt"
    bench = Bench(engine)
    bench.answer(ask())
    words = line.split()
    for count in range(1, len(words) + 1):
        bench.submit(ask(" ".join(words[:count])), None)
        bench.advance()

    _, usage = bench.answer(ask(f"{line}."))
    assert usage.prompt_tokens - usage.cached_tokens <= 9  # The template's tail takes five.


def test_a_draft_that_breaks_off_tells_which_words_may_follow(engine: Engine) -> None:
    bench, typed = Bench(engine), "Thank you very"
    bench.submit(ask(f'He says: "{typed}."', typed=typed), None)
    bench.finish()
    (packet,) = bench.packets

    assert (packet["lane"], packet["typed"]) == ("Aldric", typed)
    assert packet["foreseen"]["much"] > 0.8
    _, usage = bench.answer(ask(f'He says: "{typed} much."'))
    assert usage.prompt_tokens - usage.cached_tokens == 8  # "much", the marks, and six more.


def test_a_terse_reply_ends_its_sentence_sooner(engine: Engine) -> None:
    def first(thing: str, **changes: object) -> list[str]:
        request = ask(messages=(Message("user", f"Describe the {thing}."),), max_tokens=40)
        return Bench(engine).answer(replace(request, **changes))[0].split(".")[0].split()

    pairs = [(first(thing, terse_after=6), first(thing)) for thing in THINGS]
    assert all(short[:5] == long[:5] and len(short) <= len(long) for short, long in pairs)
    assert any(len(short) < len(long) for short, long in pairs)


def test_cancel_stops_before_the_next_token(engine: Engine) -> None:
    bench = Bench(engine)
    bench.submit(brief("Bryn", max_tokens=50, min_tokens=50), 1)
    while len(bench.packets) < 3:
        bench.advance()
    bench.scheduler.cancel(1)

    assert bench.finish() == 0
    assert len(bench.packets) == 3


def test_a_long_prompt_gets_read_though_every_turn_is_given_up(
    engine: Engine, monkeypatch: pytest.MonkeyPatch
) -> None:
    bench, request, decode = Bench(engine), ask("so " * 300), engine.decode
    with monkeypatch.context() as patch:
        patch.setattr(engine, "decode", lambda rows: bench.scheduler.cancel(1) or decode(rows))
        for _ in range(2):
            bench.submit(request, 1)
            bench.finish()

    assert bench.answer(request)[1].cached_tokens >= 2 * engine.context.batch


def test_the_player_goes_first_and_the_rest_resume(engine: Engine) -> None:
    idle = brief("Mira", priority=Priority.IDLE)
    alone, _ = Bench(engine).answer(idle)
    bench = Bench(engine)
    bench.submit(idle, 3)
    while not bench.packets:
        bench.advance()
    bench.submit(brief("Bryn", priority=Priority.AMBIENT), 2)
    bench.submit(brief("Orla"), 1)
    bench.finish()

    assert bench.order() == [3] + [1] * 6 + [2] * 6 + [3] * 5
    assert bench.text(3) == alone


def test_conversations_share_batches_and_not_words(engine: Engine) -> None:
    bench = Bench(engine)
    for number, word in enumerate(["water", "river", "stone"]):
        begun = " ".join([word] * 10)
        bench.submit(brief(word, begun=begun, max_tokens=12, min_tokens=12), number)

    assert bench.finish() < 24  # One after another they take 36.
    assert [bench.text(number).split()[0] for number in range(3)] == ["water", "river", "stone"]


@BY_SIZE
def test_lanes_stay_warm_within_the_memory_budget(engine: Engine) -> None:
    def long(name: str) -> Request:
        return ask(name=name, messages=(Message("user", f"{name}. {RULES * 2}"),))

    # One of these takes about 2.5 MB.
    bench = Bench(engine, memory_mb=4)
    said = {name: bench.answer(long(name))[0] for name in ("Aldric", "Bryn", "Mira")}

    text, usage = bench.answer(long("Bryn"))
    assert text == said["Bryn"]
    assert usage.cached_tokens == usage.prompt_tokens - 1
    assert bench.answer(long("Aldric"))[1].cached_tokens < 40


def test_a_system_prompt_is_read_once_across_runs_without_the_players_words(
    engine: Engine, prefixes: Path
) -> None:
    said, first = Bench(engine).answer(ask())
    (file,) = prefixes.iterdir()
    stored = file.read_bytes()
    file.unlink()
    Bench(engine).answer(ask("My card number is 4242 4242, and I live on Mill Lane."))

    assert [path.read_bytes() for path in prefixes.iterdir()] == [stored]
    again, second = Bench(engine).answer(ask())
    assert again == said
    assert first.cached_tokens == 0
    assert second.cached_tokens > 60


@pytest.mark.parametrize("damage", ["emptied", "cut", "overwritten"])
def test_a_damaged_cache_file_is_replaced(engine: Engine, prefixes: Path, damage: str) -> None:
    said, _ = Bench(engine).answer(ask())
    (file,) = prefixes.iterdir()
    whole = file.read_bytes()
    spoilt = {"emptied": b"", "cut": whole[:9999], "overwritten": whole[:-999] + b"\xff" * 999}
    file.write_bytes(spoilt[damage])

    text, usage = Bench(engine).answer(ask())
    assert (text, usage.cached_tokens) == (said, 0)
    assert file.read_bytes() == whole


@BY_SIZE
def test_the_disk_cache_keeps_under_its_cap(engine: Engine, prefixes: Path) -> None:
    bench = Bench(engine, disk_mb=3)
    for name in ("Aldric", "Bryn", "Mira"):
        bench.answer(ask(name=name, max_tokens=1))

    assert 2 * 2**20 < sum(path.stat().st_size for path in prefixes.iterdir()) <= 3 * 2**20
    assert Bench(engine).answer(ask(name="Mira"))[1].cached_tokens > 60


def test_a_cache_that_cannot_be_written_costs_no_reply(engine: Engine, prefixes: Path) -> None:
    prefixes.write_text("in the way")
    assert Bench(engine).answer(ask())[0]


def test_prompt_lookup_writes_the_same_words_in_fewer_steps(engine: Engine) -> None:
    request = brief("Bryn", begun="one two six " * 6, max_tokens=9, min_tokens=9)
    plain, _ = Bench(engine).answer(request)
    bench = Bench(engine, lookup_tokens=4)
    bench.submit(request, 1)

    assert bench.finish() < 9
    assert bench.text(1) == plain


def test_what_was_written_before_is_guessed_though_no_prompt_has_it(engine: Engine) -> None:
    bench, request = Bench(engine, lookup_tokens=3), brief("Bryn", max_tokens=12, min_tokens=12)
    first, _ = bench.answer(request)
    bench.submit(request, 1)

    assert bench.finish() <= 4
    assert bench.text(1) == first


def test_a_draft_model_changes_the_steps_and_not_the_words(
    engine: Engine, tiny_model: Path, small: Path
) -> None:
    request = ask("so " * 150, max_tokens=16, min_tokens=16)
    plain, _ = Bench(engine).answer(request)
    bench = Bench(engine, draft_model=str(small), lookup_tokens=None)
    bench.submit(request, None)
    bench.finish()
    bench.submit(request, 1)

    assert bench.finish() <= 10
    assert bench.text(1) == plain
    with pytest.raises(ModelError, match="tokens differ"):
        Bench(engine, draft_model=str(tiny_model))


def test_a_rehearsal_is_not_parked_if_its_system_prompt_is_on_disk(
    engine: Engine, prefixes: Path
) -> None:
    bench, idle = Bench(engine), ask("so " * 30, priority=Priority.IDLE)
    for request in (idle, idle, brief("Bryn" * 60)):
        bench.answer(request)
    for file in prefixes.iterdir():
        file.unlink()

    assert bench.answer(idle)[1].cached_tokens < 10


def test_banned_characters_are_never_written(engine: Engine) -> None:
    bench = Bench(engine)
    assert "e" in bench.answer(brief("Bryn"))[0]
    assert "e" not in bench.answer(brief("Bryn", banned_characters="e"))[0]


def test_every_reply_ends_whatever_the_traffic(tiny_model: Path) -> None:
    engine, dice = Engine(tiny_model, SETTINGS), random.Random(7)
    bench = Bench(engine, memory_mb=1)
    waiting = set()
    for number in range(400):
        name = dice.choice("ABCDEFGHIJKL")
        request = ask("so " * dice.randrange(300), name, priority=dice.choice(list(Priority)))
        if dice.random() < 0.6:
            bench.submit(replace(request, write_ahead=dice.randrange(8)), None)
        if dice.random() < 0.4:
            bench.submit(request, number)
            waiting.add(number)
        if waiting and dice.random() < 0.1:
            waiting.remove(cancelled := dice.choice(sorted(waiting)))
            bench.scheduler.cancel(cancelled)
        for _ in range(dice.randrange(30)):
            bench.advance()
    bench.finish()

    assert not any("error" in packet for packet in bench.packets)
    assert waiting <= {packet["id"] for packet in bench.packets if packet["end"]}
    assert engine.cells > 1024  # The working memory had to grow on the way.


def test_a_stored_system_prompt_serves_one_that_only_adds_lines(engine: Engine) -> None:
    system, question = ask().messages
    longer = ask(
        messages=(Message("system", f"{system.content}\nIt is day.\nIt is dry."), question)
    )
    expected, _ = Bench(engine, disk_mb=0).answer(longer)
    Bench(engine).answer(ask())
    said, usage = Bench(engine).answer(longer)

    assert said == expected
    assert usage.cached_tokens > 60


def test_an_earlier_reply_is_not_copied_word_for_word(engine: Engine) -> None:
    line = "My old boots are leaking again tonight because nobody mended them."
    exchange = (Message("user", "Any news?"), Message("assistant", line))
    request = ask(messages=(*exchange * 4, exchange[0]), max_tokens=16)
    said, _ = Bench(engine).answer(request)

    assert said.startswith("My old")
    assert line[:-6] not in said


def test_a_fact_under_way_is_finished_truly_however_often_it_was_said(engine: Engine) -> None:
    line = "Yesterday I was in the old stone cottage."
    exchange = (Message("user", "Where were you?"), Message("assistant", line))
    messages = (Message("system", f"Your story: {line}"), *exchange * 3, exchange[0])
    said, _ = Bench(engine).answer(ask(messages=messages, begun="Yesterday I", max_tokens=8))

    assert "in the old stone cottage" in said
