"""The operator's price table, and the arithmetic on it. No amount is ever a float."""

import math
from decimal import ROUND_CEILING, Decimal
from fractions import Fraction
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from lazzi.errors import CommandError
from lazzi.models import Usage
from lazzi.world.diagnostics import Code, WorldError
from lazzi.world.schema import Part
from lazzi.world.shape import fit
from lazzi.world.source import read_sources

MILLION, CENT = 10**6, Decimal("0.01")
MOST_TOKENS = 10**12
# So few digits that no product or sum is rounded.
Money = Annotated[Decimal, Field(ge=0, max_digits=13, decimal_places=6)]
Tokens = Annotated[int, Field(ge=0, le=MOST_TOKENS)]


def _percent(written: Any) -> Any:
    # 0.217 could be either.
    if not str(written).endswith("%"):
        raise ValueError("write it with its sign, as in 21.7%")
    return str(written).removesuffix("%").strip()


class Rate(Part):
    """For a million tokens."""

    input: Money
    output: Money
    cached: Money | None = None

    def cost(self, usage: Usage) -> Decimal:
        fresh = usage.prompt_tokens - usage.cached_tokens
        cached = usage.cached_tokens * (self.input if self.cached is None else self.cached)
        return (fresh * self.input + cached + usage.reply_tokens * self.output) / MILLION


class Image(Part):
    cost: Money = Decimal(0)
    tokens: Tokens = 0


class Caps(Part):
    day: Money | None = None
    player_day: Money | None = None
    session: Money | None = None


class Selling(Part):
    # What a million of the players' tokens cost the operator.
    worth: Annotated[Money, Field(gt=0)]
    margin: Annotated[Money, Field(lt=100), BeforeValidator(_percent)] = Decimal(0)
    welcome: Tokens = 0
    packs: dict[str, Annotated[Tokens, Field(gt=0)]] = Field(default_factory=dict)

    def tokens(self, cost: Decimal) -> int:
        """By cost, so that the margin holds whatever the mix of input and output."""
        return math.ceil(Fraction(cost) * MILLION / Fraction(self.worth))

    def price(self, tokens: int) -> Decimal:
        """The margin is a share of the price, which is rounded up to a hundredth."""
        exact = tokens * self.worth / MILLION * 100 / (100 - self.margin)
        return exact.quantize(CENT, ROUND_CEILING)


class Prices(Part):
    currency: Annotated[
        str, Field(max_length=20, pattern=r"^[^\x00-\x1f]*$"), AfterValidator(str.upper)
    ] = ""
    models: dict[str, Rate] = Field(default_factory=dict)
    image: Image = Field(default_factory=Image)
    caps: Caps = Field(default_factory=Caps)
    tokens: Selling | None = None

    def rate(self, model: str) -> Rate:
        rates = {name.casefold(): rate for name, rate in self.models.items()}
        if rate := rates.get(model.casefold()) or rates.get("default"):
            return rate
        raise CommandError(
            f'The price table has no price for "{model}". Add it under `models`, as in '
            f"`{model}: {{input: 0.40, output: 1.60}}`."
        )


def read_prices(path: str | Path) -> Prices:
    """Raises WorldError, with the line of each fault."""
    data, report = read_sources(Path(path).expanduser())
    prices = fit(Prices, data, report)
    if not report.found and not (prices.currency and (prices.models or prices.image.cost)):
        fix = "Give `currency`, and a price under `models`. docs/costs.md has an example."
        report.add((), Code.BAD_VALUE, "this is not a whole price table", fix)
    if report.found:
        raise WorldError(report.found)
    return prices


def money(amount: Decimal) -> str:
    """Every digit, and never an exponent."""
    return f"{amount.normalize():f}"
