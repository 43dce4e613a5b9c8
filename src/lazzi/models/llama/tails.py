"""When a draft may borrow the end of its prompt from an earlier one.

After the player's words come the template's marks, a directive or an opener: most of what must be
read at each key. What the model made of them a word or two ago can stand in, so that only the
new words are read. The reply is written with all of the text in view, but heeds its end less.
"""

from dataclasses import dataclass

from lazzi.models.llama.pool import shared_length

# A shorter tail saves little, and is where the model takes in a question.
SHORTEST = 14


@dataclass(frozen=True, slots=True)
class Layout:
    """A prompt that has a line in it which is being typed."""

    tokens: list[int]
    # All the text before that line and after it.
    frame: tuple[str, str]
    # How many of the tokens come after it.
    tail: int

    @property
    def joint(self) -> int:
        return len(self.tokens) - self.tail

    def staleness(self, old: "Layout") -> int | None:
        """How many tokens the old tail has missed or saw in error. None if it is another tail."""
        if (self.frame, self.tail) != (old.frame, old.tail):
            return None
        return max(self.joint, old.joint) - min(shared_length(self.tokens, old.tokens), self.joint)
