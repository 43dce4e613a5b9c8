"""What the scheduler asks of whatever runs the model."""

from collections.abc import Callable, Iterable, Mapping
from typing import Protocol

SEQUENCES = 8
TOP_K = 40
MIN_P = 0.05
# A token, its position, its sequence, and whether its logits are wanted.
Row = tuple[int, int, int, bool]
# From a row of the last batch to the token that is drawn after it.
Chooser = Callable[[int], int]


class Context(Protocol):
    """A model's working memory. Its sequences are numbered, and share the cells of a prefix."""

    # Saved states are of use only to a context with the same layout.
    layout: str
    # Guessed tokens that can be checked in a step for less than they save.
    guesses: int
    # The most tokens of one prompt to read at once.
    batch: int

    def resize(self, cells: int) -> None:
        """Have room for this many cells. Whatever they hold may be lost."""

    def decode(self, rows: Iterable[Row]) -> bool:
        """False if interrupted."""

    def interrupt(self, wanted: bool) -> None:
        """Abandon `decode`, from another thread, until this is called with False."""

    def likeliest(self, row: int, count: int) -> dict[int, float]:
        """So many tokens that may follow a row of the last batch, and their logits."""

    def chooser(
        self, biases: Mapping[int, float], top_p: float, temperature: float, seed: int
    ) -> Chooser: ...

    def copy(self, source: int, target: int, length: int) -> None: ...

    def cut(self, sequence: int, length: int) -> None: ...

    def state(self, sequence: int) -> bytes: ...

    def restore(self, sequence: int, state: bytes) -> int:
        """How many tokens it then holds: none, if the state is refused."""
