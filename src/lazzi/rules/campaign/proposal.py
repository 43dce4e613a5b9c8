"""What a game master may ask for. The types are checked here, and nothing else is trusted."""

from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

MOST_CHANGES = 12
LONGEST_NAME = 60


def _whole(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError("not a number")
    return value


Whole = Annotated[int, BeforeValidator(_whole), Field(gt=-(10**15), lt=10**15)]
Name = Annotated[str, Field(max_length=LONGEST_NAME)]


class Part(BaseModel):
    model_config = ConfigDict(frozen=True, str_strip_whitespace=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, fields: Any) -> Any:
        if isinstance(fields, dict):
            return {name: value for name, value in fields.items() if value is not None}
        return fields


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
