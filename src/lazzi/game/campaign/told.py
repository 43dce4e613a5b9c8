"""A game master's turn as a game sees it."""

from collections.abc import Callable
from concurrent.futures import Future

from lazzi.game.turn import Turn
from lazzi.rules.campaign.dispose import lapse


class Told(Turn):
    """Its verdict is known only once the model has proposed one, which `decided` tells."""

    decided: Future[None]

    def __init__(self, id: str, sent: tuple[str, ...], text: str, joiner: str) -> None:
        super().__init__(id, lapse(sent[-1]).verdict, None, False, joiner)
        self.sent, self.typed = sent, text
        self.decided = Future()
        # So that one waiter who gives up cannot cancel it for the rest.
        self.decided.set_running_or_notify_cancel()
        self.stopped = False

    def cancel(self) -> None:
        """Stop the model. What has been applied is then told in authored words."""
        with self._changed:
            self.stopped = True
            if self._stop:
                self._stop()

    def stop_with(self, stop: Callable[[], None]) -> None:
        with self._changed:
            self._stop = stop
            if self.stopped:
                stop()
