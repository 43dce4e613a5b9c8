"""Whether facts from a campaign's first turns are in the prompt when they matter, 1,000 turns on.

python benchmarks/planted.py en|ru [TURNS]

The game master is scripted. Every other turn adds a fact as well, many about the same people.
"""

import json
import random
import sys
from pathlib import Path
from statistics import mean

import lazzi

sys.path.append(str(Path(__file__).parent.parent / "tests"))
from scripted import Scripted, prompt_of

FILLER = {
    "en": (
        "The miller,The smith,The priest,The warden,The captain,The tanner,The weaver,A pedlar,"
        "A fisherman,The baron,The beggar,A shepherd,The cobbler,A soldier,The judge,A widow",
        "mends,carries,inspects,paints,scrubs,praises,drags,counts,forgets,hides,curses,stacks",
        "a net,a barrel,a ladder,a basket,a wheel,a lantern,a saddle,an oar,a kettle,a fence",
        "by the bridge,near the well,behind the chapel,in the yard,on the bank,under the oak,"
        "at the gate,beside the lake,in the rain,at the crossroads",
        "I look at,I ask about,I walk past,I think about,I point at,I sketch",
    ),
    "ru": (
        "Мельник,Кузнец,Священник,Смотритель,Капитан,Кожевник,Ткачиха,Коробейник,Рыбак,Барон,"
        "Нищий,Пастух,Сапожник,Солдат,Судья,Вдова",
        "чинит,несёт,осматривает,красит,чистит,хвалит,тащит,ищет,забывает,прячет,ругает,двигает",
        "сеть,бочку,лестницу,корзину,колесо,фонарь,седло,весло,котёл,забор",
        "у моста,возле колодца,за часовней,во дворе,на берегу,под дубом,у ворот,у озера,"
        "под дождём,на перекрёстке",
        "Разглядываю,Обсуждаю,Обхожу,Вспоминаю,Трогаю,Рисую",
    ),
}


def filler(locale: str, chance: random.Random) -> tuple[str, list[str]]:
    """An action, and three sentences."""
    *parts, verbs = (part.split(",") for part in FILLER[locale])
    action = " ".join(map(chance.choice, (verbs, *parts[2:])))
    return f"{action}.", [" ".join(map(chance.choice, parts)) + "." for _ in range(3)]


def main(locale: str, turns: int = 1000) -> None:
    rows = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()[1:]
    pairs = [row.split("|")[2 * (locale == "ru") :][:2] for row in rows]
    chance, reply = random.Random(0), {}
    planted = dict(zip(chance.sample(range(50), len(pairs)), pairs, strict=True))
    asked = dict(zip(chance.sample(range(turns // 2, turns), len(pairs)), pairs, strict=True))
    model, sizes, missed = Scripted(lambda _: json.dumps(reply)), [], []
    with lazzi.open("saltmarch", model=model, locale=locale, db=":memory:", seed=1) as game:
        for number in range(turns):
            action, told = filler(locale, chance)
            told[1] = planted[number][0] if number in planted else told[1]
            reply.update(check=None, changes=[], narration=" ".join(told), facts=told[1:2])
            game.turn(text=asked[number][1] if number in asked else action).text()
            prompt = prompt_of(model.requests.pop())
            sizes.append(len(prompt.encode()))
            if number in asked and asked[number][0] not in prompt:
                missed.append(asked[number])
        kept = {memory.text for memory in game.memories()}
    for fact, action in missed:
        print("missed" if fact in kept else "held by the validator", fact, action, sep=" | ")
    print(f"{locale}: {len(pairs) - len(missed)} of {len(pairs)} facts were in the prompt")
    for start in (100, turns - 100):
        part = sizes[start : start + 100]
        print(f"turns {start}-{start + 100}: mean {mean(part):.0f} bytes, most {max(part)}")


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
