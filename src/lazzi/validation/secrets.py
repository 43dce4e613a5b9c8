"""The words that sealed lore forbids, found as written or inflected."""

from collections.abc import Iterator

from lazzi.validation.phrases import Phrases
from lazzi.validation.text import Line
from lazzi.world.model import Lore, World


def sealed_words(entry: Lore) -> Iterator[str]:
    """In every language: a secret given in translation is still given."""
    yield from dict.fromkeys(word for row in entry.words.by_locale.values() for word in row)


class Secrets:
    def __init__(self, world: World) -> None:
        self._by_locale = {locale: Phrases(locale) for locale in world.locales}
        for entry in world.lore.values():
            for word in sealed_words(entry):
                for phrases in self._by_locale.values():
                    phrases.add(word, entry.id)

    def find(self, text: str) -> list[str]:
        """The ids of lore whose words are in `text`, whether or not it is still sealed."""
        found = (
            mention.id
            for locale, phrases in self._by_locale.items()
            for mention in phrases.every(Line(text, locale))
        )
        return list(dict.fromkeys(found))
