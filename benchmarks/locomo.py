"""Evidence recall@10 on LoCoMo, through `remember` and `recall`, beside BM25 and embeddings alone.

python benchmarks/locomo.py locomo10.json [--embedder NAME]

LoCoMo is by Maharana, Lee, Tulyakov, Bansal, Barbieri and Fang (2024), under CC BY-NC 4.0.
"""

import argparse
import json
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean

import numpy as np

import lazzi
from lazzi.memory.terms import terms

K = 10
WORLD = {"characters": {"listener": {"persona": "Remembers."}}}


def turns(conversation: dict) -> Iterator[tuple[str, str, str]]:
    """Each turn's id, its text with the speaker and any picture's caption, and its date."""
    for key, session in conversation.items():
        if re.fullmatch(r"session_\d+", key):
            for turn in session:
                text = f"{turn['speaker']}: {turn['text']} {turn.get('blip_caption', '')}"
                yield turn["dia_id"], text.strip(), conversation[f"{key}_date_time"]


class Fts5:
    """SQLite's own BM25, on the same stems as lazzi and without the same common words."""

    def __init__(self, texts: list[str]) -> None:
        self._db = sqlite3.connect(":memory:")
        self._db.execute("CREATE VIRTUAL TABLE texts USING fts5(text)")
        rows = [(at, " ".join(terms(text, "en"))) for at, text in enumerate(texts)]
        self._db.executemany("INSERT INTO texts (rowid, text) VALUES (?, ?)", rows)

    def search(self, query: str) -> list[int]:
        match = " OR ".join(f'"{term}"' for term in dict.fromkeys(terms(query, "en")))
        found = "SELECT rowid FROM texts WHERE texts MATCH ? ORDER BY rank LIMIT ?"
        return [at for (at,) in self._db.execute(found, (match, K))] if match else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--embedder")
    options = parser.parse_args()
    scores: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for sample in json.loads(options.data.read_bytes()):
        told = list(turns(sample["conversation"]))
        ids, texts = [id for id, _, _ in told], [text for _, text, _ in told]
        with lazzi.open(WORLD, model="none", db=":memory:", embedder=options.embedder) as game:
            for id, text, when in told:
                game.remember("listener", text, id=id, when=when)
            embedder, fts = game.troupe.theatre.means.indexer.load(), Fts5(texts)
            vectors = np.array([embedder.passage(text) for text in texts]) if embedder else None
            for qa in sample["qa"]:
                question = qa["question"]
                evidence = set(re.findall(r"D\d+:\d+", " ".join(qa["evidence"]))) & set(ids)
                found = {
                    "lazzi": [memory.id for memory in game.recall("listener", question, K)],
                    "BM25 alone": [ids[at] for at in fts.search(question)],
                }
                if embedder:
                    nearest = np.argsort(-vectors @ embedder.query(question))[:K]
                    found["embeddings alone"] = [ids[at] for at in nearest]
                for name, top in found.items() if evidence else ():
                    for group in ("all", f"category {qa['category']}", sample["sample_id"]):
                        scores[name][group].append(len(evidence & set(top)) / len(evidence))
    print(f"{'':12} {'questions':>9}", *(f"{name:>17}" for name in scores))
    for group, each in sorted(scores["lazzi"].items()):
        print(f"{group:12} {len(each):9}", *(f"{mean(s[group]):17.3f}" for s in scores.values()))


if __name__ == "__main__":
    main()
