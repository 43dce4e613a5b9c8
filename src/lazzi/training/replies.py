"""Ask a model for a reply as the game would, with nothing between it and the listener."""

import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from typing import TypedDict, TypeVar

from tqdm import tqdm

from lazzi.errors import ModelError
from lazzi.game.speaker import Silence, read_sentences
from lazzi.game.stage import TEMPERATURE
from lazzi.gym.asking import PATIENCE, answer
from lazzi.models import Model, Request
from lazzi.narration import prompt
from lazzi.narration.brief import Narrator
from lazzi.narration.keys import seed_of
from lazzi.narration.sentences import action_in
from lazzi.training.situations import Situation
from lazzi.validation import Scene, Validator

T = TypeVar("T")
U = TypeVar("U")
# A reply has come with the sentence that completes this many words.
REPLY_WORDS = 6


class Written(TypedDict):
    sentences: list[str]
    seconds: float


def write(model: Model, narrator: Narrator, situation: Situation, warm: bool = False) -> Written:
    """`warm` has the model read the system prompt first, as it has in a game, and untimed."""
    npc, said, seconds = situation.verdict.npc, list[str](), 0.0
    request = Request(
        prompt.messages(situation.brief),
        lane=npc,
        max_tokens=narrator.lengths.tokens,
        temperature=TEMPERATURE,
        seed=seed_of(situation.key),
        banned_characters=prompt.banned(narrator.world.actions),
    )
    if warm:
        idle = prompt.messages(replace(situation.brief, text="…", directive=""))
        answer(model, replace(request, messages=idle, max_tokens=1))
    began, reply = time.perf_counter(), model.start(request)
    try:
        with closing(read_sentences(reply, narrator, npc, Silence(PATIENCE))) as stream:
            for sentence in stream:
                if sum(map(narrator.speech.length, said)) < REPLY_WORDS:
                    seconds = time.perf_counter() - began
                said.append(sentence)
                if narrator.lengths.enough(said, narrator.speech):
                    break
    except TimeoutError:
        raise ModelError(f"The model said nothing for {PATIENCE} s.") from None
    return {"sentences": said, "seconds": seconds or time.perf_counter() - began}


def passing(validator: Validator, situation: Situation, sentences: Sequence[str]) -> list[str]:
    """Those before the first that is held."""
    kept: list[str] = []
    for sentence in sentences:
        action, said = action_in(sentence), [each for each in kept if not action_in(each)]
        scene = Scene(situation.state, situation.verdict, situation.text, said, action=bool(action))
        if validator.check(action or sentence, scene):
            break
        kept.append(sentence)
    return kept


def each(what: str, work: Callable[[T], U], items: Sequence[T], at_once: int = 4) -> Iterator[U]:
    """In order, with a progress bar. A model writes several replies nearly as fast as one."""
    threads = ThreadPoolExecutor(at_once)
    try:
        yield from tqdm(threads.map(work, items), what, len(items))
    finally:
        # Whoever closes the model ends the replies under way.
        threads.shutdown(wait=False, cancel_futures=True)
