"""Check plain data against the schema, and carry on past what is malformed."""

from typing import Any, TypeVar, get_args, get_origin

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from lazzi.world.diagnostics import Code, KeyPath, Report, WorldError, did_you_mean
from lazzi.world.schema import Part

P = TypeVar("P", bound=Part)
_EXPECTED = {
    "int": ("a whole number", "Write digits only, such as 12."),
    "float": ("a number", "Write it with a dot, such as 0.8."),
    "bool": ("true or false", "Write true or false."),
    "string_type": ("one piece of text", 'If the text holds ": ", put quotes round it.'),
    "list": ("a list", 'Start each entry on its own line with "- ".'),
    "dict": ("named values", 'Write one "name: value" on each line.'),
    "model": ("named values", 'Write one "name: value" on each line.'),
}
_FORMS = {
    "sells": "Give each a price, as in {bread: 2}.",
    "set": "Write it as {gate: open}.",
    "add": "Write it as {risk: 10}.",
    "goals": 'Give each a name, as in `has_key: player.has("key")`.',
    "invariants": "Give each a name, as in `never_rich: player.gold < 100`.",
}


def _meant(*keys: str) -> dict[str, str]:
    return {key: f'Did you mean "{key}"?' for key in keys}


_IN_DO = {"do": "Put it inside `do: {…}`."}
_IN_EXPECT = {"expect": "Put it inside `expect: {…}`."}
_IN_OUTCOMES = {"outcomes": "Put it in a list under `outcomes`."}
# What writers expect a key to be called, and for each key that may stand there, what to do.
_OTHER_WORDS = {
    "description": _meant("persona", "about", "text", "setting"),
    "personality": _meant("persona"),
    "inventory": _meant("holds", "items"),
    "secret": _meant("sealed"),
    "secrets": {"lore": "Write a secret under `lore`, with `sealed: true` or `until`."},
    "quests": {"variables": "Make a quest from a variable, and outcomes that read and set it."},
    "greeting": {"barks": "Write it as `barks: {hello: {on: approach, lines: Hello.}}`."},
    "price": {"about": "The seller sets it, as in `sells: {bread: 2}`."},
    "npcs": _meant("characters"),
    **dict.fromkeys(("if", "condition", "requires"), _meant("when")),
    **dict.fromkeys(("give", "take", "set", "add"), _IN_DO),
    **dict.fromkeys(("accept", "refuse"), _IN_OUTCOMES),
    **dict.fromkeys(("outcome", "says", "never_says", "can_reach", "ending"), _IN_EXPECT),
}


def fit(shape: type[P], data: dict[str, Any], report: Report) -> P:
    """Malformed parts are reported and left out, so that one run finds the later faults too."""
    try:
        return shape.model_validate(data)
    except ValidationError as failure:
        for error in failure.errors():
            _describe(shape, error, report)
            data = _without(data, error["loc"], error["type"] == "extra_forbidden")
            report.damaged |= {error["loc"][:n] for n in range(len(error["loc"]) + 1)}
    try:
        return shape.model_validate(data)
    except ValidationError:
        raise WorldError(report.found) from None


def _describe(shape: type[Part], error: ErrorDetails, report: Report) -> None:
    path = error["loc"]
    name = next((step for step in reversed(path) if step and isinstance(step, str)), "this")
    if error["type"] == "extra_forbidden":
        keys = _keys_at(shape, path[:-1])
        meant = (fix for key, fix in _OTHER_WORDS.get(name, {}).items() if key in keys)
        fix = next(meant, None) or did_you_mean(name, keys)
        if error["input"] == "" and fix.startswith("Choose"):
            fix = (
                "If it is the rest of some text, put quotes round the whole: a comma ends it here."
            )
        report.add_at_key(path, Code.UNKNOWN_KEY, f'"{name}" is not a key here', fix)
        return
    for start, (wanted, fix) in _EXPECTED.items():
        if error["type"].startswith(start):
            fix = _FORMS.get(name, fix) if start == "dict" else fix
            report.add(path, Code.WRONG_TYPE, f"{name} must be {wanted}", fix)
            return
    code = Code.LIMIT if error["type"].endswith("too_long") else Code.BAD_VALUE
    report.add(path, code, f"{name} cannot take this value", f"{error['msg']}.")


def _keys_at(part: type[Part], path: KeyPath) -> list[str]:
    steps = iter(path)
    for step in steps:
        annotation: Any = part.model_fields[str(step)].annotation
        if get_origin(annotation) in (dict, list):
            next(steps, None)
        options = (annotation, *get_args(annotation))
        part = next(o for o in options if isinstance(o, type) and issubclass(o, Part))
    return [field.alias or name for name, field in part.model_fields.items()]


def _without(data: Any, path: KeyPath, unknown: bool) -> Any:
    """A copy with the value at `path` blanked. Lists keep their length, so places stay right."""
    if not path:
        return None
    step, rest = path[0], path[1:]
    if isinstance(data, list) and isinstance(step, int):
        item = _without(data[step], rest, unknown)
        if item is None:
            return None
        return [*data[:step], item, *data[step + 1 :]]
    if step in ("", 0):  # The schema wrapped a single value.
        return _without(data, rest, unknown)
    if not isinstance(data, dict):
        return None
    key = step if step in data else next((k for k in data if k.casefold() == step), None)
    if key is None:
        return data
    item = _without(data[key], rest, unknown)
    declared = len(path) == 1 and not unknown and isinstance(data[key], list)
    if item is None and not declared:
        return {name: value for name, value in data.items() if name != key}
    return data | {key: item}
