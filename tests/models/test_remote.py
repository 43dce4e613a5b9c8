import itertools
import traceback
from contextlib import closing
from dataclasses import replace

import pytest
from servers import DONE, Answer, Events, MockServer, Plain, delta, words

from lazzi.errors import ModelError
from lazzi.models import Message, Reply, Request, Usage, open_model
from lazzi.models.remote.dialect import Dialect

ASK = Request((Message("system", "You are a guard."), Message("user", "Open up.")))
BEGUN = replace(ASK, begun="Not tonight.")
KEY = "sk-very-secret-123"


def text(reply: Reply) -> str:
    return "".join(iter(lambda: reply.read(10), None))


def ask(server: MockServer, request: Request = ASK, name: str | None = None) -> str:
    with closing(open_model(server.url, name=name)) as model:
        return text(model.start(request))


USED = {"choices": [], "usage": {"prompt_tokens": 10, "completion_tokens": 2}}


def letter_by_letter(content: str, finish: str = "stop") -> Events:
    return Events([*map(delta, content), delta(finish=finish), DONE])


def test_a_reply_streams_and_warming_costs_nothing(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LAZZI_API_KEY", KEY)
    slowly = Events([delta("Go"), 0.5, delta(" home."), delta(finish="stop"), USED, DONE])
    with MockServer(slowly, key=KEY) as server, closing(open_model(server.url)) as model:
        model.load()
        model.warm(ASK)
        reply = model.start(ASK)

        assert [reply.read(10) for _ in range(3)] == ["Go", " home.", None]
    assert reply.usage == Usage(prompt_tokens=10, reply_tokens=2)
    assert not reply.truncated
    assert [chat["model"] for chat in server.chats] == ["mock"]


def test_a_server_with_several_models_needs_a_name() -> None:
    with MockServer(models={"small": "", "large": ""}) as server:
        with pytest.raises(ModelError, match=r"needs a model name\. It has: small, large"):
            ask(server)
        ask(server, name="large")
    assert server.chats[0]["model"] == "large"


def test_a_dead_server_is_named() -> None:
    with MockServer() as server:
        model = open_model(server.url)
    with pytest.raises(ModelError, match=r"127\.0\.0\.1:\d+ could not be reached"):
        model.load()
    with pytest.raises(ModelError, match="Check that it is running"):
        model.start(ASK).read(10)


@pytest.mark.parametrize("url", ["http://", "http://[bad/v1", "http://127.0.0.1:99999/v1"])
def test_a_malformed_url_is_refused(url: str) -> None:
    with pytest.raises(ModelError, match="URL is not valid"):
        open_model(url).load()


def test_a_slow_server_times_out_and_cancel_hangs_up() -> None:
    slow = Events([delta("Hm"), b": keep-alive\n\n", 30.0, DONE])
    with MockServer(slow, "Back.") as server, closing(open_model(server.url)) as model:
        reply = model.start(ASK)
        assert reply.read(10) == "Hm"
        with pytest.raises(TimeoutError):
            reply.read(0.05)
        reply.cancel()

        assert reply.read(10) is None
        assert server.hung_up.wait(10)
        assert text(model.start(ASK)) == "Back."


def test_a_server_that_never_stops_is_cut_off() -> None:
    endless = Events(itertools.cycle([delta("la "), 0.0]))
    with MockServer(endless) as server, closing(open_model(server.url)) as model:
        reply = model.start(replace(ASK, max_tokens=10))

        assert len(text(reply)) == 320
        assert reply.truncated
        assert server.hung_up.wait(10)


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (Plain({"error": {"message": "boom"}}, 500), "answered 500. boom"),
        (Plain({"error": "a plain string"}, 400), "a plain string"),
        (Plain({"error": {"code": 402}}, 402), "out of credit"),
        (Plain({"error": {"code": "insufficient_quota"}}, 429), "out of credit"),
        (Plain(b"busy", 429, {"Retry-After": "60"}), "rate limit"),
        (Plain({"error": {"message": "late", "code": "429"}}), "reported an error: late"),
        (Events([delta("Go"), {"error": {"message": "overheated"}}, DONE]), "overheated"),
        (Events([delta("Go"), delta(finish="error"), DONE]), "broke off"),
        (Events([delta("Go"), delta("")]), "ended early"),
        (Plain(b"<html>Welcome to nginx</html>"), "not a chat completion"),
        (Events([b"data: {not json\n\n"]), "not a chat completion"),
        (Events([b"data: [1, 2]\n\n"]), "not a chat completion"),
        (Events([delta(7), DONE]), "not a chat completion"),
        (Events([delta(reasoning="Hm"), delta(finish="length"), DONE]), "limit on reasoning"),
    ],
)
def test_each_failure_is_named_and_costs_one_reply(answer: Answer, message: str) -> None:
    with MockServer(answer, "Back.") as server, closing(open_model(server.url)) as model:
        with pytest.raises(ModelError, match=message):
            text(model.start(ASK))
        assert text(model.start(ASK)) == "Back."


def test_a_busy_server_is_asked_again_but_not_for_ever() -> None:
    busy = Plain(b"busy", 503, {"retry-after-ms": "1"})
    with MockServer(busy, busy, "At last.", busy) as server:
        assert ask(server) == "At last."
        with pytest.raises(ModelError, match="503"):
            ask(server)
    assert len(server.chats) == 6


@pytest.mark.parametrize(
    "answer",
    [
        Plain({"error": f"bad key {KEY[:12]}..."}, 401),
        Plain({"error": f"{KEY} may not"}, 403),
        Plain(f"{'x' * 470} {KEY}".encode(), 500),
        Events([{"error": {"message": f"Bearer {KEY}"}}]),
    ],
)
def test_no_error_holds_the_key(answer: Answer, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("LAZZI_API_KEY", KEY)
    with MockServer(answer) as server, pytest.raises(ModelError) as caught:
        ask(server)
    assert KEY[:8] not in "".join(traceback.format_exception(caught.value))


def test_no_error_holds_a_password_from_the_url_or_a_mangled_key(
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    with MockServer() as server:
        url = server.url.replace("//", f"//me:{KEY}@") + f"?key={KEY}"
    for key in ("", f"{KEY}\nmore"):
        monkeypatch.setenv("LAZZI_API_KEY", key)
        with pytest.raises(ModelError) as caught:
            open_model(url).load()
        assert KEY not in "".join(traceback.format_exception(caught.value))


@pytest.mark.parametrize(
    "answer",
    [
        Events([delta(reasoning_content="Hm."), delta(reasoning="Hm."), delta("Go."), DONE]),
        letter_by_letter("<think>The password is...</think>\n\nGo."),
        letter_by_letter("[THINK]Hm[/THINK]Go."),
        letter_by_letter("Go.<thinking>Hm, but"),
        letter_by_letter("Go.<thi", finish="length"),
        Events([delta([{"type": "thinking"}, {"type": "text", "text": "Go."}]), DONE]),
        Plain(
            {"choices": [{"message": {"content": "<think>Hm</think>Go."}, "finish_reason": "x"}]}
        ),
    ],
)
def test_reasoning_is_never_shown(answer: Answer) -> None:
    with MockServer(answer) as server:
        assert ask(server) == "Go."


def test_reasoning_that_began_in_the_prompt_is_held_back() -> None:
    with MockServer("The user wants in. </think> Go.") as server:
        assert ask(server, name="DeepSeek-R1-Distill") == "Go."
        # Under a name that gives no hint, the first such reply fails and teaches the lesson.
        with closing(open_model(server.url)) as model:
            with pytest.raises(ModelError, match="mixes reasoning"):
                text(model.start(ASK))
            assert text(model.start(ASK)) == "Go."


def test_text_that_only_looks_like_a_tag_is_kept() -> None:
    with MockServer(letter_by_letter("3 < 5 [they say] <th")) as server:
        assert ask(server) == "3 < 5 [they say] <th"


@pytest.mark.parametrize(
    ("begun", "said", "rest"),
    [
        ("Not tonight.", "Go home.", " Go home."),
        ("Not tonight.", "Not tonight. Go home.", " Go home."),
        ("Not tonight.", '"not tonight," Go home.', " Go home."),
        ("Not tonight.", "Not tonight.", ""),
        ("No.", "No one passes.", " No one passes."),
        ("不行。", "不行。回家吧。", "回家吧。"),
    ],
)
def test_a_server_that_cannot_continue_reads_as_one_reply(begun: str, said: str, rest: str) -> None:
    with MockServer(letter_by_letter(said)) as server:
        assert ask(server, replace(ASK, begun=begun)) == rest
    last = server.chats[0]["messages"][-1]
    assert last["role"] == "user"
    assert begun in last["content"]


@pytest.mark.parametrize("owner", ["vllm", "llamacpp"])
def test_servers_that_can_continue_a_message_are_given_it(owner: str) -> None:
    with MockServer(" Go home.", models={"mock": owner}) as server:
        assert ask(server, BEGUN) == " Go home."
    assert server.chats[0]["messages"][-1] == {"role": "assistant", "content": "Not tonight."}
    assert server.chats[0].get("continue_final_message", False) == (owner == "vllm")


def test_what_a_server_refuses_is_never_sent_again() -> None:
    def strict(body: dict) -> Answer:
        if "max_tokens" in body:
            return Plain({"error": "Use 'max_completion_tokens', not 'max_tokens'."}, 400)
        if unknown := body.keys() & {"chat_template_kwargs", "stream_options"}:
            return Plain({"error": {"message": f"Unknown parameter: {min(unknown)}"}}, 400)
        return words("Go.", finish="length")

    with MockServer(strict) as server, closing(open_model(server.url)) as model:
        assert text(model.start(ASK)) == "Go."
        assert text(reply := model.start(ASK)) == "Go."
    assert len(server.chats) == 5
    assert server.chats[-1]["max_completion_tokens"] == ASK.max_tokens
    assert reply.truncated


@pytest.mark.parametrize(
    "usage", [{"prompt_tokens_details": {"cached_tokens": 7}}, {"prompt_cache_hit_tokens": 7}]
)
def test_cached_tokens_are_read_in_either_spelling(usage: dict) -> None:
    answer = Events([b"\n", delta("Go.", "stop"), {"choices": [], "usage": usage}, DONE])
    with MockServer(answer) as server, closing(open_model(server.url)) as model:
        text(reply := model.start(ASK))
    assert reply.usage.cached_tokens == 7


def test_each_hosted_provider_gets_its_own_spelling() -> None:
    openai = Dialect("https://api.openai.com/v1", "m").body(ASK)
    deepseek = Dialect("https://api.deepseek.com/v1", "m").body(BEGUN)
    beta = Dialect("https://api.deepseek.com/beta", "m").body(BEGUN)
    openrouter = Dialect("https://openrouter.ai/api/v1", "m").body(ASK)

    assert "max_tokens" not in openai
    assert openai["max_completion_tokens"] == deepseek["max_tokens"] == ASK.max_tokens
    assert deepseek["thinking"] == {"type": "disabled"}
    assert deepseek["messages"][-1]["role"] == "user"
    assert beta["messages"][-1] == {"role": "assistant", "content": "Not tonight.", "prefix": True}
    assert openrouter["plugins"] == [{"id": "context-compression", "enabled": False}]
