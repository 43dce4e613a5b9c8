"""One request inside the worker: its tokens so far and the text they make."""

import codecs
import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property, lru_cache

from lazzi.errors import ModelError
from lazzi.models.base import Message, Priority, Request
from lazzi.models.child import Packet
from lazzi.models.llama.engine import Engine
from lazzi.models.llama.pool import Sequence, shared_length
from lazzi.models.llama.sampler import Sampler
from lazzi.models.reasoning import ReasoningFilter

# No token is longer, so a longer text is refused without the cost of tokenising it.
MOST_CHARACTERS_A_TOKEN = 64
MOST_LINES_DROPPED = 40
MOST_FORESEEN = 500


class Job:
    def __init__(self, engine: Engine, request: Request, reply_id: int | None) -> None:
        self.request = request
        # None while it only warms a prompt, with nobody waiting.
        self.reply_id = reply_id
        self.tokens = _prompt(engine, request)
        self.prompt_length = len(self.tokens)
        self.most_tokens = min(self.prompt_length + request.max_tokens, engine.longest)
        first = request.messages[0]
        system = _system_prefix(engine, first.content) if first.role == "system" else []
        # The part that cannot hold a player's words, and so may be written to disk.
        self.system = system[: min(shared_length(system, self.tokens), self.prompt_length - 1)]
        self.sequence: Sequence | None = None
        self.cached = 0
        # How much of the prompt the lane's previous draft had too, and the next is likely to.
        self.settled = 0
        self.ended = self.truncated = request.max_tokens < 1
        self._engine = engine
        self._unsent = ""
        self._decoder = codecs.getincrementaldecoder("utf-8")(errors="ignore")
        self._reasoning = ReasoningFilter()
        self._grammar = None
        if request.schema:
            from lazzi.models.llama.grammar import Grammar

            self._grammar = Grammar(engine.vocabulary, request.schema)

    @property
    def written(self) -> int:
        return len(self.tokens) - self.prompt_length

    @property
    def rank(self) -> tuple[bool, bool, int]:
        """Lower goes first: replies, then warming, and only then the same for idle work."""
        warming = self.reply_id is None
        idle = self.request.priority == Priority.IDLE
        return idle, warming != idle, self.request.priority

    @property
    def wanted(self) -> int:
        """How many of `tokens` the model should have read before it can rest or write."""
        ahead = self.written >= self.request.write_ahead and not self.request.typed
        if self.reply_id is None and ahead:
            # The last token is read when the reply is asked for, to get its logits.
            return len(self.tokens) - 1
        return len(self.tokens)

    @property
    def read(self) -> int:
        return len(self.sequence.tokens) if self.sequence else 0

    @property
    def resting(self) -> bool:
        ahead = self.reply_id is None and self.written >= max(self.request.write_ahead, 1)
        return self.ended or ahead or self.read >= self.wanted

    @property
    def urgent(self) -> bool:
        return self.reply_id is not None and self.request.priority == Priority.FOCUS

    def equals(self, other: "Job") -> bool:
        """Whether both would write the same words."""
        return self._essence() == other._essence()

    def shorter_systems(self) -> Iterator[list[int]]:
        """`system` as it would be without its last line, its last two, and so on."""
        rows = self.request.messages[0].content.split("\n")
        for count in range(len(rows) - 1, 0, -1)[:MOST_LINES_DROPPED]:
            yield _system_prefix(self._engine, "\n".join(rows[:count]))

    def write(self, row: int) -> None:
        """Sample from a row of the batch that has just been read."""
        words = self._engine.vocabulary
        for token in self._sampler.sample(row, self.written):
            if token in words.endings:
                self.ended = True
            elif not self.ended:
                self.tokens.append(token)
                self._unsent += self._reasoning.feed(self._decoder.decode(words.pieces[token]))
                self.ended = self.truncated = len(self.tokens) >= self.most_tokens
        if self.ended:
            self._unsent += self._reasoning.finish(self.truncated)

    def foresee(self, row: int) -> Packet:
        """In place of writing: the words that the player is likeliest to type next."""
        best = self._engine.context.likeliest(row, MOST_FORESEEN)
        top, pieces = max(best.values()), self._engine.vocabulary.pieces
        odds = {token: math.exp(logit - top) for token, logit in best.items()}
        total = sum(odds.values())
        words = {
            pieces[token][1:].decode(errors="ignore"): odds[token] / total
            for token in best
            if pieces[token].startswith(b" ")
        }
        self.ended = True
        return {"lane": self.request.lane, "typed": self.request.typed, "foreseen": words}

    def report(self) -> Packet:
        text, self._unsent = self._unsent, ""
        return {
            "id": self.reply_id,
            "text": text,
            "usage": [self.prompt_length, self.cached, self.written],
            "end": self.ended,
            "truncated": self.truncated,
        }

    def _essence(self) -> tuple[list[int], Request]:
        rest = replace(self.request, messages=(), priority=Priority.FOCUS, write_ahead=0)
        return self.tokens[: self.prompt_length], rest

    @cached_property
    def _sampler(self) -> Sampler:
        return Sampler(self._engine, self.request, self._grammar)


def _prompt(engine: Engine, request: Request) -> list[int]:
    if not request.messages:
        raise ModelError("A request needs at least one message.")
    text = engine.template.render(request.messages, request.begun)
    if request.typed:
        text = "".join(text.rpartition(engine.vocabulary.defuse(request.typed))[:2]) or text
    if len(text) <= engine.longest * MOST_CHARACTERS_A_TOKEN:
        tokens = engine.vocabulary.tokenize_prompt(text)
        if len(tokens) < engine.longest:
            return tokens
    raise ModelError(
        f"The prompt is too long for the model's context of {engine.longest} tokens. "
        "Shorten the persona or the text, or raise the context."
    )


@lru_cache(maxsize=256)
def _system_prefix(engine: Engine, content: str) -> list[int]:
    """What two prompts with this system message share, whatever the player says."""
    one, other = (
        engine.vocabulary.tokenize_prompt(
            engine.template.render([Message("system", content), Message("user", text)])
        )
        for text in "a?"
    )
    return one[: shared_length(one, other)]
