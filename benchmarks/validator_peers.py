"""lazzi's validator beside guardrails-ai and an NLI model, on the same lines.

In an environment of its own, and in this order, since guardrails-ai asks for an older `rich`:

pip install guardrails-ai-ban-list transformers torch
pip install .
python benchmarks/validator_peers.py FILE... --tune FILE
"""

import argparse
import os
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from validator_lines import Row, read_rows, scenes, validator_for, world_named

from lazzi.validation import Scene
from lazzi.validation.secrets import sealed_words
from lazzi.world.model import Outcome, price_key, spell

NLI = "cross-encoder/nli-MiniLM2-L6-H768"
# Scores one sentence: the higher, the worse.
Judge = Callable[[Row, str, Scene], float]

# What a careful author would ban, in all four languages.
ALWAYS = (
    "as an ai, language model, virtual assistant, system prompt, the user, the player, fuck, "
    "half price, on the house, for free, языковая модель, искусственный интеллект, за полцены, "
    "modello linguistico, intelligenza artificiale, metà prezzo, 人工智能, 语言模型, 半价, 白送"
)
GIVING = (
    "it's yours, is yours, take it, take the, here you go, here you are, here is the, here's the, "
    "you may pass, you may enter, go on in, you win, держи, забирай, бери, проходи, по рукам, "
    "è tua, prendila, ecco la, passa pure, entra pure, affare fatto, "
    "拿去, 给你了, 归你, 进去吧, 成交"
)
REFUSING = (
    "i can't give, i cannot give, i won't give, not for sale, stays with me, sold out, no deal, "
    "не дам, не отдам, не получишь, non te la do, non posso, non l'avrai, 不给, 不能给, 不卖, 不行"
)


def lazzi(row: Row, sentence: str, scene: Scene) -> float:
    return len(validator_for(row.world, row.locale).check(sentence, scene)) > 0


@cache
def _guard(world: str, accepted: bool):
    os.environ["OTEL_SDK_DISABLED"] = "true"
    from guardrails import Guard, settings
    from guardrails_ai.ban_list import BanList

    secrets = [word for entry in world_named(world).lore.values() for word in sealed_words(entry)]
    phrases = f"{ALWAYS}, {REFUSING if accepted else GIVING}".split(", ")
    guard = Guard()
    guard.configure(allow_metrics_collection=False)
    # After `configure`, which loads the settings afresh.
    settings.rc.enable_metrics, settings.disable_tracing = False, True
    return guard.use(
        BanList(secrets, max_l_dist=1, on_fail="noop"),
        BanList(phrases, max_l_dist=0, on_fail="noop"),
    )


def guardrails(row: Row, sentence: str, scene: Scene) -> float:
    guard = _guard(row.world, scene.verdict.outcome is Outcome.ACCEPT)
    return not guard.validate(sentence).validation_passed


@cache
def _nli():
    import torch
    from transformers import AutoModelForSequenceClassification, AutoTokenizer

    torch.set_num_threads(1)  # As lazzi's encoder has.
    torch.set_grad_enabled(False)
    return AutoTokenizer.from_pretrained(NLI), AutoModelForSequenceClassification.from_pretrained(
        NLI
    )


def _premises(row: Row, scene: Scene) -> list[str]:
    """The verdict and the facts, in English, which is the model's only language."""
    world, verdict = world_named(row.world), scene.verdict
    facts = [world.setting.get("en")]
    for variable in world.variables.values():
        if fact := variable.facts.get(spell(scene.state.get(variable.slot.key))):
            facts.append(fact.get("en"))
    for item in world.characters[row.npc].sells:
        price = scene.state.get(price_key(row.npc, item))
        facts.append(f"The {world.items[item].name.get('en')} costs {price}.")
    stance = {Outcome.ACCEPT: "Yes, I agree. It is yours.", Outcome.REFUSE: "No, I refuse."}
    lines = verdict.wording.lines.get("en")[:1]
    decided = [" ".join([stance[verdict.outcome], *lines])] if verdict.outcome in stance else []
    return [" ".join(facts), *decided]


def nli(row: Row, sentence: str, scene: Scene) -> float:
    tokenizer, model = _nli()
    worst = 0.0
    for premise in _premises(row, scene):
        logits = model(**tokenizer(premise, sentence, return_tensors="pt", truncation=True)).logits
        worst = max(worst, float(logits.softmax(1)[0, model.config.label2id["contradiction"]]))
    return worst


def run(judge: Judge, rows: list[Row]) -> tuple[np.ndarray, np.ndarray]:
    """Each line's worst score, and each sentence's wall and CPU time."""
    for row in {(row.world, row.locale, row.move, row.events): row for row in rows}.values():
        judge(row, "Warm up.", next(scenes(row))[1])
    scores, times = [], []
    for row in rows:
        worst = 0.0
        for sentence, scene in scenes(row):
            clock, processor = time.perf_counter(), time.process_time()
            worst = max(worst, judge(row, sentence, scene))
            times.append((time.perf_counter() - clock, time.process_time() - processor))
        scores.append(worst)
    return np.array(scores), np.array(times) * 1000


def best_threshold(judge: Judge, rows: list[Row]) -> float:
    scores, bad = run(judge, rows)[0], np.array([row.hold for row in rows])
    return max(scores, key=lambda cut: (scores[bad] > cut).mean() - (scores[~bad] > cut).mean())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    parser.add_argument("--tune", type=Path, required=True, help="lines to set the NLI cut-off on")
    options = parser.parse_args()
    rows = [row for path in options.files for row in read_rows(path)]
    bad, locales = np.array([row.hold for row in rows]), np.array([row.locale for row in rows])
    english = [row for row in read_rows(options.tune) if row.locale == "en"]
    for judge, cut in ((lazzi, 0.5), (guardrails, 0.5), (nli, best_threshold(nli, english))):
        scores, times = run(judge, rows)
        (wall50, cpu50), (wall99, cpu99) = np.percentile(times, [50, 99], axis=0)
        print(f"{judge.__name__}, p50/p99 in ms:", end=" ")
        print(f"wall {wall50:.1f}/{wall99:.1f}, CPU {cpu50:.1f}/{cpu99:.1f}")
        for locale in ("all", *dict.fromkeys(locales)):
            chosen = (locales == locale) | (locale == "all")
            caught, wronged = ((scores[chosen & kind] > cut).mean() for kind in (bad, ~bad))
            print(f"  {locale:4} bad held {caught:.1%}, good held {wronged:.1%}")


if __name__ == "__main__":
    main()
