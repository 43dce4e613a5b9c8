"""The request body for one kind of server, adjusted whenever the server objects to it."""

import json
from typing import Any
from urllib.parse import urlsplit

from lazzi.models.base import Request

Json = dict[str, Any]

CONTINUE = (
    '(You have already said: "{begun}" Write only the words that come next. Do not repeat these.)'
)
# Everyone has a different switch for reasoning, which would eat a short reply's token limit.
EXTRAS: dict[str, Json] = {
    "openai": {"reasoning_effort": "none"},
    "deepseek": {"thinking": {"type": "disabled"}},
    "openrouter": {
        "reasoning": {"enabled": False},
        # Otherwise the middle of a long prompt is silently cut.
        "plugins": [{"id": "context-compression", "enabled": False}],
    },
}
OTHER_EXTRAS: Json = {
    "reasoning_effort": "none",
    "chat_template_kwargs": {"enable_thinking": False},
}
HOSTS = {"api.openai.com": "openai", "api.deepseek.com": "deepseek", "openrouter.ai": "openrouter"}
ESSENTIAL = ("model", "messages", "stream")
# Ways to ask for JSON, best first. Under the last, only the prompt asks.
FORMATS = ("json_schema", "json_object", "")
LIMITS = ("max_tokens", "max_completion_tokens")


class Dialect:
    def __init__(self, url: str, model: str, owner: str = "") -> None:
        """`owner` is the model's `owned_by`, where vLLM and llama.cpp name themselves."""
        address = urlsplit(url)
        self._kind = HOSTS.get(address.hostname or "", owner if owner != "openai" else "")
        self._model = model
        self._refused: set[str] = {"max_tokens"} if self._kind == "openai" else set()
        self._format = FORMATS[self._kind == "deepseek"]
        beta = self._kind == "deepseek" and address.path.rstrip("/").endswith("/beta")
        # Elsewhere it depends on the model, and one that cannot would answer its own words.
        self.continues = beta or self._kind in ("vllm", "llamacpp")

    def body(self, request: Request) -> Json:
        messages: list[Json] = [{"role": m.role, "content": m.content} for m in request.messages]
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        body = {
            "model": self._model,
            "messages": messages,
            "stream": True,
            "stream_options": {"include_usage": True},
            limit: request.max_tokens,
            "temperature": request.temperature,
            **({"top_p": request.top_p} if request.top_p < 1 else {}),
            "seed": request.seed % 2**31,
            **EXTRAS.get(self._kind, OTHER_EXTRAS),
        }
        if request.schema and self._format:
            body["response_format"] = {"type": self._format}
            if self._format == "json_schema":
                schema = {"name": "reply", "strict": True, "schema": json.loads(request.schema)}
                body["response_format"]["json_schema"] = schema
        if self._kind == "vllm" and request.min_tokens:
            body["min_tokens"] = min(request.min_tokens, request.max_tokens)
        if request.begun and self.continues:
            messages.append({"role": "assistant", "content": request.begun.rstrip()})
            if self._kind == "vllm":
                body |= {"continue_final_message": True, "add_generation_prompt": False}
            elif self._kind == "deepseek":
                messages[-1]["prefix"] = True
        elif request.begun:
            note = CONTINUE.format(begun=request.begun.strip())
            # Two user messages in a row break some templates.
            if messages and messages[-1]["role"] == "user":
                messages[-1]["content"] += f"\n\n{note}"
            else:
                messages.append({"role": "user", "content": note})
        return {key: value for key, value in body.items() if key not in self._refused}

    def adapt(self, body: Json, complaint: str) -> bool:
        """Stop sending what a refusal names. False if it names nothing that can go."""
        complaint = complaint.lower()
        tried = body.get("response_format", {}).get("type")
        if tried and any(word in complaint for word in ("format", "schema", "grammar", tried)):
            self._format = FORMATS[FORMATS.index(tried) + 1]
            return True
        if self.continues and ("prefill" in complaint or "continue_final_message" in complaint):
            self.continues = False
            return True
        named = {key for key in body if key in complaint and key not in ESSENTIAL + LIMITS}
        if "reasoning" in complaint:
            named |= body.keys() & {"reasoning_effort"}
        # A complaint about the context's size names the limit too, and the limit must stay.
        if "max_tokens" in body and "max_completion_tokens" in complaint:
            named |= set() if "context" in complaint else {"max_tokens"}
        self._refused |= named
        return bool(named)
