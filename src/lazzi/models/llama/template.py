"""Messages to prompt text, by the model's own chat template."""

import json
import re
from collections.abc import Callable, Sequence
from datetime import date
from typing import NoReturn

from jinja2 import TemplateError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from lazzi.errors import ModelError
from lazzi.models.base import Message

# Some templates print today's date, which would spoil every cached prefix at midnight.
FIXED_DATE = date(2025, 7, 1)
# Private-use characters around a message's index.
PLACEHOLDER = re.compile("\ue000(\\d+)\ue001")
# Transformers' own tag for marking training targets; it prints its body.
GENERATION_TAG = re.compile(r"(\{%[-+]?\s*)(end)?generation(\s*[-+]?%\})")
# SmolLM3's switch for using a system message as it is, without a header of dates and modes.
PLAIN_SYSTEM = "/system_override"
# A tuned model's template opens with a comment that lists the rows it has learnt by heart.
BY_HEART = re.compile(r"\{# known by heart: ([^#]*) #\}")


def knowing(source: str, rows: Sequence[str]) -> str:
    """The template of a model that needs these rows of a system message no longer."""
    listed = json.dumps(list(rows)).replace("#", "\\u0023")
    return f"{{# known by heart: {listed} #}}{BY_HEART.sub('', source)}" if rows else source


class ChatTemplate:
    def __init__(self, source: str, bos: str, eos: str, defuse: Callable[[str], str]) -> None:
        """`defuse` makes text safe to tokenise among the template's control tokens."""
        # A template is code from whoever made the file.
        jinja = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, extensions=["jinja2.ext.loopcontrols"]
        )
        source = GENERATION_TAG.sub(lambda m: m[1] + ("endif" if m[2] else "if 1") + m[3], source)
        variables = {
            "bos_token": bos,
            "eos_token": eos,
            "add_generation_prompt": True,
            "enable_thinking": False,
            "thinking": False,
            "tools": None,
            "raise_exception": _refuse,
            "strftime_now": FIXED_DATE.strftime,
        }
        try:
            self._template = jinja.from_string(source, variables)
            known = BY_HEART.match(source)
            self._by_heart = frozenset(json.loads(known[1]) if known else ())
        except (TemplateError, ValueError, TypeError) as error:
            raise ModelError(f"The model's chat template is broken: {error}") from error
        self._defuse = defuse
        self._system_switch = PLAIN_SYSTEM if PLAIN_SYSTEM in source else ""

    def render(self, messages: Sequence[Message], begun: str = "") -> str:
        if self._by_heart and messages[0].role == "system":
            rows = (row for row in messages[0].content.split("\n") if row not in self._by_heart)
            messages = [Message("system", "\n".join(rows)), *messages[1:]]
        try:
            prompt = self._fill(messages)
        except ModelError:
            prompt = self._fill(_alternating(messages))
        # A trailing space would be a token of its own, where models expect it on the next word.
        return _skip_reasoning(prompt) + self._defuse(begun.strip())

    def _fill(self, messages: Sequence[Message]) -> str:
        # The template sees only placeholders, so no text can steer it (as "/think" would).
        blanks = [{"role": m.role, "content": f"\ue000{i}\ue001"} for i, m in enumerate(messages)]
        if messages[0].role == "system":
            blanks[0]["content"] += self._system_switch
        try:
            frame = self._template.render(messages=blanks)
        except Exception as error:  # Template code can raise anything.
            raise ModelError(f"The model's chat template failed: {error}") from error
        if {int(index) for index in PLACEHOLDER.findall(frame)} != set(range(len(messages))):
            raise ModelError("The model's chat template leaves out some of the messages.")
        return PLACEHOLDER.sub(lambda m: self._defuse(messages[int(m[1])].content.strip()), frame)


def _refuse(message: str) -> NoReturn:
    raise TemplateError(message)


def _alternating(messages: Sequence[Message]) -> list[Message]:
    """The shape that every template takes: user, assistant, user, with no system role."""
    turns = [Message("user", "")]
    for message in messages:
        last = turns[-1]
        if (message.role == "assistant") == (last.role == "assistant"):
            turns[-1] = Message(last.role, f"{last.content}\n\n{message.content}")
        else:
            turns.append(
                Message("user" if last.role == "assistant" else "assistant", message.content)
            )
    return turns


def _skip_reasoning(prompt: str) -> str:
    """Some templates start the model thinking whatever they are told."""
    if prompt.rstrip().endswith("<think>"):
        return prompt + "\n</think>\n\n"
    if prompt.endswith("<|start|>assistant"):
        return prompt + "<|channel|>final<|message|>"
    return prompt
