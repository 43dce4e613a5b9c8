"""Character Cards V1 to V3 and SillyTavern's lorebooks, as their exporters really write them."""

from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from lazzi.authoring.importing.containers import uncoloured
from lazzi.errors import CommandError
from lazzi.world.schema import listed_names

MOST_ENTRIES = 5000
_UNSET: tuple[Any, ...] = (None, "", [], {})
Keys = Annotated[list[str], BeforeValidator(listed_names)]


def _set(value: Any) -> Any:
    if isinstance(value, list):
        return [_uncoloured(item) for item in value if item not in _UNSET]
    return _uncoloured(value)


def _uncoloured(value: Any) -> Any:
    return uncoloured(value) if isinstance(value, str) else value


def _joined(value: Any) -> Any:
    is_rows = isinstance(value, list) and all(isinstance(row, str) for row in value)
    return "\n".join(value) if is_rows else value


Text = Annotated[str, BeforeValidator(_joined)]


def _called(*names: str, default: Any = "") -> Any:
    return Field(default, validation_alias=AliasChoices(*names))


class _Loose(BaseModel):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, value: Any) -> Any:
        """Exporters write null, or an empty value of any type, for what is not set."""
        if not isinstance(value, dict):
            return value
        return {k.casefold(): _set(item) for k, item in value.items() if item not in _UNSET}


class Entry(_Loose):
    content: Text = _called("content", "text", "entry")
    name: str = _called("name", "comment")
    keys: Keys = _called("keys", "key", "keywords", default=[])
    secondary_keys: Keys = _called("secondary_keys", "keysecondary", default=[])
    constant: bool = False
    enabled: bool = True
    disable: bool = False


def _rows(value: Any) -> Any:
    return _set(list(value.values())) if isinstance(value, dict) else value


class Book(_Loose):
    name: str = ""
    entries: Annotated[list[Entry], BeforeValidator(_rows), Field(max_length=MOST_ENTRIES)] = []

    @property
    def sample(self) -> str:
        """Enough of its text to tell its language by."""
        return " ".join(entry.content for entry in self.entries[:50])


class Card(_Loose):
    name: str = _called("name", "char_name")
    nickname: str = ""
    description: Text = _called("description", "char_persona")
    personality: Text = ""
    scenario: Text = _called("scenario", "world_scenario")
    first_mes: str = _called("first_mes", "char_greeting")
    mes_example: Text = _called("mes_example", "example_dialogue")
    alternate_greetings: Annotated[
        list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)
    ] = []
    character_book: Book = Book()
    # These are only named as left out, so their form is no reason to refuse a card.
    creator: Any = None
    creator_notes: Any = _called("creator_notes", "creatorcomment")
    system_prompt: Any = None
    post_history_instructions: Any = None
    group_only_greetings: Any = None
    tags: Any = None
    assets: Any = None
    extensions: Any = None

    @property
    def sample(self) -> str:
        """Many cards are described in English, whatever language they speak."""
        return self.first_mes or self.description


def read(data: Any) -> Card | Book:
    inner = data.get("data") if isinstance(data, dict) else None
    fields = inner if isinstance(inner, dict) and inner else data
    keys = {key.casefold() for key in fields} if isinstance(fields, dict) else set()
    told = {"description", "personality", "first_mes", "char_persona", "char_greeting"}
    if "entries" not in keys and not (keys & {"name", "char_name"} and keys & told):
        raise CommandError(
            "This JSON is neither a character card, with a name and a description, nor a "
            "lorebook, with entries."
        )
    try:
        return Book.model_validate(fields) if "entries" in keys else Card.model_validate(fields)
    except ValidationError as failure:
        error = failure.errors()[0]
        place = ".".join(map(str, error["loc"]))
        raise CommandError(f"The file is wrong at {place}: {error['msg']}.") from None
