"""Lay each character over the templates that they are `like`, before anything else is read."""

from typing import Any

from lazzi.world.diagnostics import Code, KeyPath, Report, WorldError, fold
from lazzi.world.schema import listed_names
from lazzi.world.source import MAX_VALUES

# Entries of these add to the template's. Any other key replaces it.
_BY_NAME = ("moves", "tones", "barks", "lies", "beliefs", "traits", "sells")
MOST_DEPTH = 10


def expand(data: dict[str, Any], report: Report) -> dict[str, Any]:
    characters, templates = data.get("characters"), data.get("templates")
    if not isinstance(characters, dict):
        return data
    first = str([*listed_names(data.get("locales") or []), "en"][0])
    layer = _Layers(templates if isinstance(templates, dict) else {}, first, report)
    return data | {
        "characters": {k: layer.under(v, ("characters", k)) for k, v in characters.items()}
    }


class _Layers:
    def __init__(self, templates: dict[str, Any], locale: str, report: Report) -> None:
        self._templates, self._locale, self._report, self._count = templates, locale, report, 0
        self._sizes = {name: _size(template) for name, template in templates.items()}

    def under(self, written: Any, path: KeyPath) -> Any:
        layers = self._layers(written, path, ())
        if len(layers) < 2:
            return written
        merged: dict[str, Any] = {}
        for at, layer in layers:
            for key, value in layer.items():
                key, old = key.casefold(), merged.get(key.casefold())
                if value is None:
                    continue
                if key in _BY_NAME and isinstance(value, dict):
                    places: list[KeyPath] = [(key, name) for name in value]
                    value = (old if isinstance(old, dict) else {}) | value
                else:
                    places = [(key,)]
                    value = self._persona(old, value) if key == "persona" and old else value
                merged[key] = value
                self._report.origins |= {fold((*path, *p)): (*at, *p) for p in places}
        return merged

    def _layers(
        self, written: Any, path: KeyPath, inside: tuple[str, ...]
    ) -> list[tuple[KeyPath, dict[str, Any]]]:
        """The lowest first."""
        if not isinstance(written, dict):
            return []
        like = next((value for key, value in written.items() if key.casefold() == "like"), None)
        found, at = [], (*path, "like")
        for name in listed_names(like or []):
            if not isinstance(name, str) or not self._report.knows(
                at, "template", name, self._templates
            ):
                continue
            if name in inside or len(inside) >= MOST_DEPTH:
                message = f'"{name}" is like itself, or more than {MOST_DEPTH} templates deep'
                self._report.add(at, Code.CONFLICT, message, "Remove one `like`.")
                continue
            self._count += self._sizes[name]
            if self._count > MAX_VALUES:
                message = f"more than {MAX_VALUES:,} values, counting each use of a template"
                self._report.add(at, Code.LIMIT, message, "Use smaller templates.")
                raise WorldError(self._report.found)
            found += self._layers(self._templates[name], ("templates", name), (*inside, name))
        return [*found, (path, written)]

    def _persona(self, general: Any, own: Any) -> Any:
        """A character's own persona follows the template's, in each language."""
        first, second = (x if isinstance(x, dict) else {self._locale: x} for x in (general, own))
        return first | {
            code: f"{first[code]} {text}" if first.get(code) and isinstance(text, str) else text
            for code, text in second.items()
        }


def _size(value: Any) -> int:
    parts = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return 1 + sum(map(_size, parts))
