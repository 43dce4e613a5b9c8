"""Replies under a JSON Schema, locally and on servers."""

import json
from contextlib import closing
from dataclasses import replace

import jsonschema
import pytest
from servers import MockServer, Plain

from lazzi.errors import ModelError
from lazzi.models import Message, Request, Settings, open_model

SCHEMA = {
    "type": "object",
    "properties": {
        "colour": {"enum": ["red", "зелёный"]},
        "count": {"type": "integer", "minimum": 5, "maximum": 25},
        "note": {"type": "string", "maxLength": 12},
    },
    "required": ["colour", "count", "note"],
    "additionalProperties": False,
}
ASK = Request((Message("user", "Write a poem."),), max_tokens=200, schema=json.dumps(SCHEMA))


def text(model, request):
    reply = model.start(request)
    return "".join(iter(lambda: reply.read(60), None))


@pytest.mark.parametrize("source", ["HuggingFaceTB/SmolLM2-135M-Instruct", "random weights"])
def test_a_local_model_cannot_leave_the_schema(source, tiny_model):
    source = source if "/" in source else str(tiny_model)
    with closing(open_model(source, settings=Settings(disk_mb=0, threads=1))) as model:
        for seed in range(4):
            jsonschema.validate(json.loads(text(model, replace(ASK, seed=seed))), SCHEMA)
        with pytest.raises(ModelError, match="schema cannot be used"):
            text(model, replace(ASK, schema='{"type": "spoon"}'))


@pytest.mark.parametrize("takes", ["json_schema", "json_object", None])
def test_a_server_is_asked_in_the_best_way_that_it_takes(takes):
    def answer(body):
        kind = body.get("response_format", {}).get("type")
        refusal = Plain({"error": {"message": "This response_format type is unavailable"}}, 400)
        return "{}" if kind == takes else refusal

    with MockServer(answer) as server, closing(open_model(server.url)) as model:
        assert text(model, ASK) == "{}"
        asked = len(server.chats)
        assert text(model, ASK) == "{}"

    assert len(server.chats) == asked + 1
    assert server.chats[0]["response_format"]["json_schema"]["schema"] == SCHEMA
