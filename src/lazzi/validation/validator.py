"""Runs every check on one sentence."""

import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from lazzi.validation.scene import Reason, Scene
from lazzi.world.model import World

if TYPE_CHECKING:
    from lazzi.validation.checks import Checks

ContentHook = Callable[[str], str | None]


class Validator:
    """Decides whether a sentence may be spoken. One may be shared between threads.

    `content_hook` is the game's own filter: it returns why to hold a sentence, or None.
    """

    def __init__(
        self, world: World, locale: str, *, content_hook: ContentHook | None = None
    ) -> None:
        self.world, self.locale = world, locale
        self._content_hook = content_hook
        self._checks: Checks | None = None
        self._loading = threading.Lock()

    def load(self) -> None:
        """Index the world and load the learned part, once. Raises ModelError if it cannot."""
        self._loaded()

    def check(self, sentence: str, scene: Scene) -> tuple[Reason, ...]:
        """Every reason to hold the sentence, exact ones first; none if it may be spoken."""
        reasons = self._loaded().run(sentence, scene)
        if self._content_hook:
            try:
                why = self._content_hook(sentence)
            except Exception as error:  # A filter that broke has not passed the sentence.
                why = f"the content hook failed: {error!r}"
            if why:
                reasons.append(Reason("content", str(why)))
        return tuple(sorted(dict.fromkeys(reasons), key=lambda reason: not reason.exact))

    def _loaded(self) -> "Checks":
        with self._loading:
            if self._checks is None:
                from lazzi.validation.checks import Checks

                self._checks = Checks(self.world, self.locale)
            return self._checks
