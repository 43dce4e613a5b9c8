"""The shape of a world file. The JSON Schema for editors is generated from it."""

import re
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

MAX_NUMBER = 10**12
MAX_TEXT = 10_000
_NEVER_SILENT: tuple[str, ...] = (
    "accept",
    "refuse",
    "talk",
    "when",
    "trades_when",
    "until",
    "score",
    "then",
)
_NEVER_SILENT += ("campaign",)
GENDERS = ("unstated", "male", "female", "neutral")
EMOTIONS = "neutral happy amused sad angry afraid nervous surprised suspicious disgusted"


def _listed(value: Any) -> Any:
    return value if isinstance(value, list) else [value]


def listed_names(value: Any) -> Any:
    """`a, b` is a list that has lost its brackets."""
    if isinstance(value, str):
        return [part.strip() for part in re.split("[,，、]", value) if part.strip()]
    return _listed(value)


def _localised(value: Any) -> Any:
    return value if isinstance(value, dict) else {"": value}


def _counted(value: Any) -> Any:
    if isinstance(value, dict) or not all(isinstance(name, str) for name in _listed(value)):
        return value
    counts: dict[str, int] = {}
    for name in listed_names(value):
        counts[name] = counts.get(name, 0) + 1
    return counts


def _named(value: Any) -> Any:
    plain = isinstance(value, list) and all(isinstance(name, str) for name in value)
    return dict.fromkeys(value) if plain else value


def _commands(value: Any) -> Any:
    """`open_gate`, a list of such, or `open_shop: {tab: potions}`."""
    if not isinstance(value, dict):
        return _named(listed_names(value))
    return {
        name: given if given is None or isinstance(given, dict) else {"value": given}
        for name, given in value.items()
    }


def _either(*forms: dict[str, Any]) -> WithJsonSchema:
    return WithJsonSchema({"anyOf": list(forms)})


def _table(values: dict[str, Any]) -> dict[str, Any]:
    return {"type": "object", "additionalProperties": values}


_WORD: dict[str, Any] = {"type": ["string", "number", "boolean"]}
_WORDS: dict[str, Any] = {"anyOf": [_WORD, {"type": "array", "items": _WORD}]}

Whole = Annotated[int, Field(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Field(ge=0, le=MAX_NUMBER)]
Scalar = Annotated[str, Field(max_length=MAX_TEXT), WithJsonSchema(_WORD)]
Names = Annotated[list[Scalar], BeforeValidator(listed_names), WithJsonSchema(_WORDS)]
Rows = Annotated[list[Scalar], BeforeValidator(_listed)]
Text = Annotated[dict[str, Scalar], BeforeValidator(_localised), _either(_WORD, _table(_WORD))]
Lines = Annotated[dict[str, Rows], BeforeValidator(_localised), _either(_WORDS, _table(_WORDS))]
Terms = Annotated[dict[str, Names], BeforeValidator(_localised), _either(_WORDS, _table(_WORDS))]
Counts = Annotated[
    dict[str, Annotated[int, Field(ge=0, le=1_000_000_000)]],
    BeforeValidator(_counted),
    _either(_WORDS, _table({"type": "integer"})),
]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False, defer_build=True)

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return value

    @model_validator(mode="before")
    @classmethod
    def _tidy(cls, value: Any) -> Any:
        value = {} if value is None else value
        value = value if isinstance(value, dict) else cls.short_form(value)
        if not isinstance(value, dict):
            return value
        # An empty key says nothing, unless it names the verdict or is a slip to be reported.
        return {
            key.casefold(): "" if item is None else item
            for key, item in value.items()
            if item is not None
            or key.casefold() in _NEVER_SILENT
            or key.casefold() not in cls.model_fields
        }


def _short(key: str, form: dict[str, Any]) -> ConfigDict:
    def widen(schema: dict[str, Any]) -> None:
        full = dict(schema)
        schema.clear()
        schema["anyOf"] = [full, {**form, "description": f"Short for `{key}`."}]

    return ConfigDict(json_schema_extra=widen)


class Variable(Part):
    """A fact on the blackboard: a choice, a whole number, or true and false."""

    model_config = _short("start, or a list of values", _WORDS)
    values: Names = []
    start: Scalar | None = None
    min: Whole | None = None
    max: Whole | None = None
    scope: Literal["world", "player"] = "world"
    hidden: bool = Field(default=False, description="Keep it out of every prompt.")
    facts: dict[str, Text] = Field(default={}, description="What characters know, for each value.")
    names: dict[str, Terms] = Field(default={}, description="What each value is called in speech.")

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"values" if isinstance(value, list) else "start": value}


class Stat(Part):
    model_config = _short("value", {"type": "integer"})
    value: Whole = 0
    max: Whole | None = None

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"value": value}


class Player(Part):
    name: Text = Field(default={}, description="Until the game sets one.")
    gender: Literal["unstated", "male", "female", "neutral"] = "unstated"
    gold: Count = 0
    items: Counts = {}
    stats: dict[str, Stat] = {}


class Thing(Part):
    """A place, an item or the currency."""

    model_config = _short("name", {"type": ["string", "null"]})
    name: Text = {}
    aliases: Terms = {}
    about: Text = {}

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"name": value}


class Fact(Part):
    when: Scalar | None = None
    say: Text = {}


class Lore(Part):
    model_config = _short("text", {"type": "string"})
    text: Text = {}
    topics: Terms = Field(default={}, description="Words that bring it up.")
    known_by: Names = Field(default=[], description="Everyone, if left out.")
    links: Names = []
    sealed: bool = Field(default=False, description="Never shown to the model.")
    until: Scalar | None = Field(default=None, description="Sealed until this condition holds.")
    words: Terms = Field(default={}, description="Words nobody may say while it is sealed.")
    cover: Text = Field(
        default={}, description="What those who know it may say while it is sealed."
    )

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"text": value}


class Lie(Part):
    """Write both as the character would say them."""

    says: Text = Field(default={}, description="What they say while it stands.")
    truth: Text = Field(default={}, description="Sealed while it stands.")
    until: Scalar | None = Field(default=None, description="The condition that breaks it.")
    topics: Terms = Field(default={}, description="Words that bring it up.")
    words: Terms = Field(default={}, description="Words nobody may say while it stands.")


class Effect(Part):
    give: Counts = Field(default={}, description="Items or gold that go to the player.")
    take: Counts = Field(default={}, description="Items or gold that leave the player.")
    by: str | None = Field(default=None, description="Who gives or takes: the speaker by default.")
    set: dict[str, Scalar] = {}
    add: dict[str, Whole] = {}
    become: str | None = Field(default=None, description="The speaker's next state.")
    learn: Names = Field(default=[], description="Lore that goes into the journal unsaid.")
    emit: Annotated[
        dict[str, dict[str, Scalar] | None],
        BeforeValidator(_commands),
        _either(_WORDS, {"type": "object"}),
    ] = Field(default={}, description="Commands that are handed to the game.")


Effects = Annotated[
    list[Effect], BeforeValidator(_listed, json_schema_input_type=Effect | list[Effect])
]


class Words(Part):
    talk: Text | None = None
    lines: Lines = Field(default={}, description="Spoken when the model is absent or held.")
    verbatim: bool = Field(default=False, description="Always speak the lines as written.")
    tone: Text = {}
    emotion: str | None = Field(default=None, description="A tag for the animator.")
    mention: str | None = Field(
        default=None, description="A variable whose value the reply must name."
    )


class Outcome(Words):
    id: str | None = Field(default=None, description="Keeps a `once` outcome spent across edits.")
    when: Scalar | None = None
    once: bool = False
    score: Scalar | None = Field(
        default=None, description="Among scored outcomes the highest wins."
    )
    accept: Text | None = None
    refuse: Text | None = None
    do: Effects = []
    tells: Names = Field(default=[], description="Lore or lies that the reply must reveal.")


class Bark(Words):
    """Something a character says unasked."""

    on: Names = Field(default=[], description="approach, game events, or another's NAME.MOVE.")
    when: Scalar | None = None
    once: bool = False
    cooldown: Scalar = Field(default="30 seconds", description="In seconds, minutes or turns.")


class Tone(Words):
    """A way of speaking that shifts the character's affinity."""

    model_config = _short("shift", {"type": "integer"})
    shift: Annotated[int, Field(ge=-200, le=200)] = 0
    cap: Annotated[int, Field(ge=-200, le=200)] | None = Field(
        default=None, description="The most it can ever shift in all. Three times, by default."
    )
    spoken: Lines = Field(default={}, description="Examples, beside the built-in ones.")

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"shift": value}


class Roll(Part):
    stat: str | None = None
    against: Scalar = "10"
    die: Annotated[int, Field(ge=2, le=1000)] = 20


class Move(Part):
    label: Text = {}
    phrases: Lines = Field(
        default={}, description="Things a player might type that suggest this move."
    )
    when: Scalar | None = Field(
        default=None, description="The move is offered only while this holds."
    )
    once: bool = Field(default=False, description="It can be made only once.")
    spoken: Lines = Field(default={}, description="Examples of words that make this move.")
    keywords: Terms = Field(default={}, description="Spoken words must also hold one of these.")
    hidden: bool = Field(default=False, description="Left out of the menu.")
    confirm: bool = Field(default=False, description="Ask first, as for any move with a cost.")
    endless: bool = Field(default=False, description="It is meant to pay again and again.")
    roll: Roll | None = None
    buy: str | None = Field(
        default=None, description="An item from `sells`; the outcomes are built in."
    )
    outcomes: Annotated[list[Outcome], Field(max_length=200)] = []


class Transition(Part):
    on: Names = Field(default=[], description="Moves of this character, or game events.")
    from_: Names = Field(default=[], alias="from")
    outcome: Literal["accept", "refuse", "talk"] | None = None
    when: Scalar | None = None
    to: str | None = None


class Character(Part):
    like: Names = Field(default=[], description="Templates to start from.")
    name: Text = {}
    aliases: Terms = {}
    persona: Text = {}
    examples: Lines = Field(default={}, description="Replies that show the model their voice.")
    portrait: str = Field(default="", description="A picture in the world's folder.")
    voice: Text = Field(default={}, description="A voice of the speech engine.")
    at: str | None = None
    gold: Count = 0
    holds: Counts = {}
    sells: dict[str, Count] = Field(default={}, description="Prices. Stock comes from `holds`.")
    trades_when: Scalar | None = None
    traits: dict[str, float] = {}
    affinity: Annotated[int, Field(ge=-100, le=100)] = 0
    states: Annotated[
        dict[str, Text | None],
        BeforeValidator(_named),
        _either(_WORDS, _table({"type": ["string", "object", "null"]})),
    ] = Field(default={}, description="The first is the opening state.")
    transitions: list[Transition] = []
    lines: Lines = Field(
        default={}, description="Small talk, spoken when the model is absent or held."
    )
    emotion: str | None = Field(default=None, description="For lines that have none of their own.")
    moves: dict[str, Move] = {}
    tones: dict[str, Tone] = Field(default={}, description="kind, rude, threatening or your own.")
    barks: dict[str, Bark] = {}
    lies: dict[str, Lie] = {}
    beliefs: dict[str, Lie] = Field(default={}, description="Honest mistakes.")


class Ware(Part):
    price: Count = 0
    stock: Annotated[int, Field(ge=0, le=1_000_000_000)] = 1


class SheetLine(Part):
    """Other words for the line with this id, or with `character` a new line."""

    text: Text = {}
    emotion: str | None = None
    character: str | None = None
    move: str = Field(default="", description="A move, bark or tone. Small talk, if left out.")
    outcome: str = Field(default="", description="Its number or id, or accept, refuse or talk.")


class Answer(Part):
    model_config = _short("who", {"type": "string"})
    when: Scalar | None = None
    who: str = ""

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"who": value}


class Scene(Part):
    """Characters who hear one another."""

    name: Text = {}
    cast: Names = []
    when: Scalar | None = None
    answers: Annotated[
        list[Answer], BeforeValidator(_listed, json_schema_input_type=Answer | list[Answer])
    ] = Field(default=[], description="Who answers when nobody is named.")


class Invariant(Part):
    """What must hold in every state: `then`, whenever `when` does."""

    model_config = _short("then", {"type": "string"})
    when: Scalar | None = None
    then: Scalar = ""

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"then": value}


class Event(Part):
    when: Scalar | None = None
    once: bool = False
    do: Effects = []


class Content(Part):
    """The content filter."""

    model_config = _short("enabled", {"type": "boolean"})
    enabled: bool = True
    block: Terms = {}
    allow: Terms = {}

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"enabled": value}


Rarity = Literal["common", "uncommon", "rare", "epic", "legendary"]
Terrain = Literal[
    "town", "indoors", "road", "forest", "marsh", "coast", "mountain", "cave", "ruins", "plain"
]
Few = Annotated[int, Field(ge=0, le=100)]
Turns = Annotated[int, Field(ge=1, le=1000)]
BONUS = {"common": 1, "uncommon": 2, "rare": 3, "epic": 4, "legendary": 5}


class Bounds(Part):
    """What a game master's proposals are cut down to."""

    shortest_scene: Turns = Field(default=6, description="Then it ends once the hero has moved.")
    longest_scene: Turns = 24
    gold: Count = Field(default=15, description="Gained in a scene.")
    items: Few = Field(default=2, description="Found or crafted in a scene.")
    healing: Few = Field(default=50, description="Percent of each maximum restored in a scene.")
    cures: Few = Field(default=1, description="Wounds mended in a scene.")
    skills: Few = Field(default=1, description="Points of skill gained in a scene.")
    places: Few = Field(default=2, description="New places in a scene.")
    people: Few = Field(default=4, description="New people in a scene.")
    seeds: Few = Field(default=4, description="News that may be ripening at once.")
    damage: Few = Field(default=50, description="Percent of greatest health lost in a turn.")
    max_step: Annotated[int, Field(ge=0, le=25)] = Field(default=25, description="In percent.")
    max_growth: Annotated[int, Field(ge=100, le=10_000)] = Field(
        default=200, description="The most a maximum can reach, in percent of its first value."
    )
    skill_cap: Few = 5
    wound_penalty: Few = Field(default=2, description="The most that wounds take off a roll.")
    points: Few = Field(default=2, description="For a new hero's skills.")
    easiest: Few = 5
    hardest: Few = 22
    found: Rarity = Field(default="uncommon", description="The rarest item that can be found.")
    crafted: Rarity = "rare"
    bonus: dict[str, Few] = Field(default={}, description="The most an item adds, by rarity.")

    def ceiling(self, rarity: str) -> int:
        return self.bonus.get(rarity, BONUS[rarity])


class TextLimit(Part):
    """In characters."""

    model_config = _short("both", {"type": "integer"})
    solo: Annotated[int, Field(ge=1, le=4000)] = 2000
    server: Annotated[int, Field(ge=1, le=4000)] = 240

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {"solo": value, "server": value}


class Gear(Part):
    model_config = _short("a common item", {"type": "null"})
    rarity: Rarity = "common"
    boosts: str | None = Field(default=None, description="A skill, or armour.")
    bonus: Few = 0


class Calling(Part):
    name: Text = {}
    about: Text = {}
    skills: dict[str, Annotated[int, Field(ge=-100, le=100)]] = {}
    items: Counts = {}


class Style(Part):
    name: Text = {}
    block: Text = Field(default={}, description="It ends the fixed prompt.")
    reminder: Text = Field(default={}, description="It stands beside each action.")
    sentences: Annotated[int, Field(ge=1, le=10)] = 3


class Seed(Part):
    text: Text = {}
    hours: Annotated[int, Field(ge=1, le=100_000)] = Field(
        default=24, description="From the start."
    )


class Campaign(Part):
    """Free play under a game master."""

    start: str | None = Field(default=None, description="The first place, if left out.")
    hour: Annotated[int, Field(ge=0, le=23)] = 8
    health: str | None = Field(default=None, description="The first stat with a max, if left out.")
    stat_names: dict[str, Text] = {}
    map: dict[str, Names] = Field(default={}, description="Roads run both ways.")
    gates: dict[str, Scalar] = Field(default={}, description="What must hold to enter a place.")
    terrain: dict[str, Terrain] = Field(default={}, description="For a page's scene art.")
    gear: dict[str, Gear] = Field(default={}, description="Items that may be lost or used up.")
    mortal: Names = Field(default=[], description="Characters whom the game master may kill.")
    callings: dict[str, Calling] = {}
    style: str = "classic"
    styles: dict[str, Style] = {}
    seeds: dict[str, Seed] = {}
    names: Terms = Field(default={}, description="For strangers.")
    permadeath: bool = False
    undo_rolls: bool = Field(default=False, description="Let undo cross a roll.")
    text_limit: TextLimit = Field(default_factory=TextLimit)
    bounds: Bounds = Field(default_factory=Bounds)

    @classmethod
    def short_form(cls, value: Any) -> Any:
        return {} if value == "" or str(value).casefold() in ("true", "yes") else value


class WorldFile(Part):
    """A lazzi world."""

    title: Text = {}
    intro: Text = Field(default={}, description="Shown to the player at the start.")
    setting: Text = Field(default={}, description="What every character knows.")
    locales: Names = Field(["en"], description="Plain text is in the first.")
    canon: Literal["strict", "open"] = "strict"
    replies: Literal["short", "long"] = "short"
    openers: bool = Field(default=True, description="Rehearse first sentences in idle time.")
    actions: bool = Field(default=False, description="Invite the model to write *gestures*.")
    emotions: Names = Field(EMOTIONS.split(), description="The first is the default.")
    content: Content | None = None
    currency: Thing | None = None
    tiers: dict[str, Whole] = {"stranger": 0, "acquaintance": 10, "friend": 30, "confidant": 60}
    player: Player | None = None
    variables: dict[str, Variable] = {}
    facts: list[Fact] = []
    places: dict[str, Thing] = {}
    items: dict[str, Thing] = {}
    lore: dict[str, Lore] = {}
    templates: dict[str, Character] = Field(default={}, description="For a character's `like`.")
    characters: dict[str, Character] = {}
    shops: dict[str, dict[str, Ware]] = Field(default={}, description="More wares, by seller.")
    lines: dict[str, SheetLine] = Field(default={}, description="From a spreadsheet, by id.")
    scenes: dict[str, Scene] = {}
    events: dict[str, Event] = {}
    endings: list[Fact] = []
    campaign: Campaign | None = None
    game_owns: Names | None = Field(default=None, description="All that the game may `set`.")
    invariants: dict[str, Invariant] = Field(default={}, description="For `lazzi prove`.")
    goals: dict[str, Scalar] = Field(default={}, description="What must stay within reach.")
