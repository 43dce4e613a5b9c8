"""The outcomes of a sale, which no author has to write."""

from lazzi.world.model import (
    GOLD,
    PLAYER,
    Expression,
    Op,
    Outcome,
    Pay,
    Read,
    Rule,
    Transfer,
    Wording,
    compare,
    holding,
    negated,
    price_key,
)


def trade_rules(npc: str, move: str, item: str, welcome: Expression | None) -> list[Rule]:
    def refusal(why: str, when: Expression) -> Rule:
        return Rule(f"{npc}.{move}.{why}", Outcome.REFUSE, Wording(stock=why), when)

    purse, price = holding(PLAYER, GOLD), price_key(npc, item)
    reads = (("player.gold", purse), (price, price))
    poor = Expression(f"player.gold < {price}", Op("<", (Read(purse), Read(price))), reads)
    sale = (Pay(npc, item), Transfer(item, 1, npc, PLAYER))
    # Stock before price: "too poor" would send the player off to earn gold for nothing.
    return [
        *([refusal("unwelcome", negated(welcome))] if welcome else []),
        refusal("sold_out", compare(f'{npc}.count("{item}")', holding(npc, item), "==", 0)),
        refusal("cannot_pay", poor),
        Rule(f"{npc}.{move}.sold", Outcome.ACCEPT, Wording(stock="sold"), effects=sale),
    ]
