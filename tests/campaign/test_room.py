from itertools import pairwise

import pytest
from scripted import Scripted, prompt_of, proposing

from lazzi.game.campaign.room import CONTEXT
from lazzi.models import Usage


class Counting(Scripted):
    """A token to so many bytes of prose, and to each digit."""

    def __init__(self, bytes_a_token):
        super().__init__(proposing(says=""))
        self.bytes_a_token, self.counts = bytes_a_token, []

    def start(self, request):
        stream, prompt = super().start(request), prompt_of(request)
        digits = sum(map(str.isdigit, prompt))
        self.counts.append(digits + int((len(prompt.encode()) - digits) / self.bytes_a_token))
        stream.usage = Usage(self.counts[-1], 0, 1)
        return stream


@pytest.mark.parametrize(
    ("locale", "action", "bytes_a_token"),
    [("en", "I look about me. ", 4), ("ru", "Я смотрю вокруг. ", 5)],
)
def test_a_servers_story_grows_to_its_context_and_never_past(start, locale, action, bytes_a_token):
    model = Counting(bytes_a_token)
    game = start("saltmarch", model=model, locale=locale, embedder="none")
    usual = (action * 40).encode()[:300].decode(errors="ignore")
    for number in range(45):
        game.turn(text={20: "7" * 1500, 44: (action * 400)[:1500]}.get(number, usual)).text()
    prompts = [prompt_of(request) for request in model.turns]
    cuts = [not later.startswith(earlier[:-1000]) for earlier, later in pairwise(prompts)]

    assert all(n + r.max_tokens <= CONTEXT for n, r in zip(model.counts, model.turns, strict=True))
    assert max(model.counts) > 2700 and 1 <= sum(cuts) <= 6
