"""The ledger's routes: a player's balance, and for the game grants and costs."""

from asyncio import to_thread
from dataclasses import dataclass
from datetime import date
from typing import Any

from fastapi import APIRouter, Depends, Request

from lazzi.errors import CommandError
from lazzi.game.commands import Strict
from lazzi.game.inputs import check_name
from lazzi.ledger import report
from lazzi.ledger.book import Ledger
from lazzi.server.house import House
from lazzi.server.manage import game_only
from lazzi.world.diagnostics import did_you_mean


class Grant(Strict):
    """`id` is the payment's. Give `tokens` or the name of a `pack`."""

    id: str
    player: str
    tokens: int | None = None
    pack: str | None = None


@dataclass(frozen=True, slots=True)
class Pack:
    name: str
    tokens: int
    price: str
    currency: str


@dataclass(frozen=True, slots=True)
class Balance:
    """`tokens` is null where none are sold, and play is free."""

    tokens: int | None
    portrait: int
    packs: list[Pack]


def accounting(house: House) -> APIRouter:
    router, ledger = APIRouter(), Ledger(house.database, house.means.prices)
    games: dict[str, Any] = {"tags": ["game"], "dependencies": [Depends(game_only)]}
    prices, selling = ledger.prices, ledger.prices.tokens

    def balance_of(player: str) -> Balance:
        if not selling:
            return Balance(None, 0, [])
        packs = [
            Pack(name, tokens, str(selling.price(tokens)), prices.currency)
            for name, tokens in selling.packs.items()
        ]
        return Balance(ledger.balance(player), prices.image.tokens, packs)

    @router.get("/sessions/{session}/balance", tags=["player"])
    async def balance(request: Request, session: str) -> Balance:
        """What the session's player has left, and what can be bought."""
        await house.play(session, request.state.player, lambda *_: None)
        return await to_thread(lambda: balance_of(ledger.payer(session)))

    @router.post("/grants", **games)
    def grant(body: Grant) -> Balance:
        """Add tokens once a payment has been taken. Sent again, it adds nothing."""
        if not selling:
            raise CommandError("This server sells no tokens. Give --prices a table with `tokens`.")
        if (body.tokens is None) == (body.pack is None):
            raise CommandError("Give either `tokens` or `pack`.")
        if body.pack is not None and check_name("pack", body.pack) not in selling.packs:
            hint = did_you_mean(body.pack, selling.packs)
            raise CommandError(f'There is no pack "{body.pack}". {hint}')
        tokens = selling.packs[body.pack] if body.pack else body.tokens or 0
        ledger.grant(check_name("player", body.player), check_name("grant id", body.id), tokens)
        return balance_of(body.player)

    @router.get("/costs", **games)
    def costs(
        by: report.By = "session",
        session: str | None = None,
        player: str | None = None,
        since: date | None = None,
    ) -> report.Costs:
        """Tokens, cache hits and cost."""
        for name in filter(None, (session, player)):
            check_name("name", name)
        return report.costs(house.database, by, session, player, since)

    return router
