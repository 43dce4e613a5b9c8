"""The time of `recall`, embedding included, and how much of exact search HNSW finds.

python benchmarks/recall.py fill locomo10.json DB 100000     makes the save "recall-100000"
python benchmarks/recall.py time locomo10.json DB 100000

Each memory joins two LoCoMo sentences. To spare an hour of embedding, its stored vector is the
mean of theirs. Each query is a LoCoMo question that was not asked before, and is really embedded.
"""

import argparse
import json
import random
import re
import time
from pathlib import Path

import numpy as np
from locomo import WORLD, Fts5, turns

import lazzi
from lazzi.game.save import Save
from lazzi.memory.chronicle import Chronicle
from lazzi.models.embedding import Embedder
from lazzi.store.database import Database
from lazzi.store.log import Log, Record
from lazzi.store.vectors import Vectors

SENTENCES, QUERIES = 3000, 300


def fill(samples: list[dict], db: str, name: str, size: int) -> None:
    said = [turn for sample in samples for turn in turns(sample["conversation"])]
    cut = (s for _, text, _ in said for s in re.split(r"(?<=[.!?]) ", text) if len(s) > 40)
    chance = random.Random(0)
    sentences = chance.sample(sorted(set(cut)), SENTENCES)
    embedder, database, chronicle = Embedder(), Database(db), Chronicle()
    vectors = np.array([embedder.passage(sentence) for sentence in sentences])
    with lazzi.open(WORLD, model="none", db=db, save=name) as game:
        log = Log(database, name)
        Save(log, game.world).open(0)
    stored = Vectors(database, name, embedder.key, embedder.width)
    for start in range(0, size, 1000):
        records, new = [], {}
        for number in range(start, start + 1000):
            a, b = chance.sample(range(SENTENCES), 2)
            text, vector = f"{sentences[a]} {sentences[b]}", vectors[a] + vectors[b]
            body = {"kind": "remember", "memory": str(number), "witnesses": ["listener"]}
            body |= {"place": "", "claim": False, "locale": "en"}
            records.append(Record(body, f"day {number // 25}\n{text}"))
            place = chronicle.add(lazzi.Memory("", text), "en")
            new[chronicle.digests[place]] = vector / np.linalg.norm(vector)
        log.append(records)
        stored.add(new)
    began = time.perf_counter()
    if stored.can_graph():
        stored.graph()
        print(f"graph built in {time.perf_counter() - began:.0f} s")


def spread(what: str, call, questions: list[str]) -> None:
    times = []
    for question in questions:
        began = time.perf_counter()
        call(question)
        times.append((time.perf_counter() - began) * 1000)
    print(f"{what}: p50 {np.median(times):.1f} ms, p95 {np.percentile(times, 95):.1f} ms")


def measure(samples: list[dict], db: str, name: str) -> None:
    asked = sorted({qa["question"] for sample in samples for qa in sample["qa"]})
    questions = random.Random(0).sample(asked, QUERIES)
    with lazzi.open(WORLD, model="none", db=db, save=name) as game:
        began = time.perf_counter()
        game.recall("listener", "The first recall loads everything.")
        print(f"first recall: {time.perf_counter() - began:.1f} s")
        spread("recall", lambda question: game.recall("listener", question), questions)
        theatre = game.troupe.theatre
        embedder = theatre.means.indexer.load()
        stored = Vectors(theatre.database, name, embedder.key, embedder.width)
        if not stored.can_graph():
            fts = Fts5([memory.text for memory in game.memories()])
            spread("FTS5's search by words, alone", fts.search, questions)
            return
        digests = np.array(sorted(stored.digests()))
        matrix, shares = stored.read(digests.tolist()), []
        for query in map(embedder.query, questions[:100]):
            exact = digests[np.argsort(-(matrix @ query))[:10]].tolist()
            shares.append(len(set(exact) & set(stored.nearest(query, 10))) / 10)
        print(f"HNSW finds {np.mean(shares):.1%} of the ten nearest")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("step", choices=("fill", "time"))
    parser.add_argument("data", type=Path)
    parser.add_argument("db")
    parser.add_argument("size", type=int)
    given = parser.parse_args()
    where = json.loads(given.data.read_bytes()), given.db, f"recall-{given.size}"
    fill(*where, given.size) if given.step == "fill" else measure(*where)
