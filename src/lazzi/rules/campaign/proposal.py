"""What a game master may ask for. The types are checked here, and nothing else is trusted."""

from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field

from lazzi.rules.nulls import Shape

MOST_CHANGES = 12
LONGEST_NAME = 60


def _whole(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("not a number")
    return value


Whole = Annotated[int, BeforeValidator(_whole), Field(gt=-(10**15), lt=10**15)]
Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class Part(Shape):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, defer_build=True)


class Check(Part):
    skill: Name
    difficulty: Whole


class Wish(Part):
    """One proposed change. Every number is a difference."""

    type: Name
    name: Name = ""
    amount: Whole | None = None
    rarity: Name = ""
    boosts: Name = ""
    bonus: Whole = 0
    uses: Annotated[tuple[Name, ...], Field(max_length=MOST_CHANGES)] = ()
    # Its name did not pass the validator, and has been left out.
    held: bool = False


Wishes = Annotated[tuple[Wish, ...], Field(max_length=MOST_CHANGES)]


class Proposal(Part):
    check: Check | None = None
    # On a success, or where there is no check.
    changes: Wishes = ()
    failure_changes: Wishes = ()
