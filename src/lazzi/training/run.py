"""`lazzi train` from end to end. Each stage leaves its results in a folder, and is done once."""

import json
import shutil
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import asdict, dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import Any, Literal

from filelock import FileLock, Timeout

from lazzi.errors import CommandError
from lazzi.models import Message, Model, open_model
from lazzi.models.convert import convert
from lazzi.models.hub import source_of
from lazzi.narration.keys import digest
from lazzi.store.reviews import Review
from lazzi.training import examples
from lazzi.training.exam import Examiner, Score
from lazzi.training.examples import Example
from lazzi.training.notebook import Notebook
from lazzi.training.replies import Written, each, write
from lazzi.training.situations import Situation, Situations
from lazzi.validation import Validator
from lazzi.world.model import World

# Authored lines are sought in at least this many situations.
FEWEST_DRAWN = 400


@dataclass(frozen=True, slots=True)
class Plan:
    out: Path
    base: str
    teacher: str
    judge: str
    # Picks among a server's models, for the teacher and the judge.
    model_name: str | None
    compare: Sequence[str]
    examples: int
    epochs: int
    most_steps: int | None
    tests: int
    bits: Literal[4, 8]
    seed: int
    threads: int | None

    @property
    def folder(self) -> Path:
        return self.out.with_suffix(".training")


@dataclass(frozen=True, slots=True)
class Trained:
    sources: dict[str, int]
    fitted: dict[str, Any]
    tests: int
    # How many of the tests are in situations that were kept back, and not only new lines.
    new_situations: int
    scores: list[Score]


def train(world: World, locale: str, reviews: Sequence[Review], plan: Plan) -> Trained:
    if not all(map(find_spec, ("torch", "transformers", "peft"))):
        raise CommandError('Training needs the `train` extra, as in `pip install ".[train]"`.')
    if plan.out.suffix.lower() != ".gguf":
        raise CommandError(f"--out must name a .gguf file, not {plan.out}.")
    if plan.out.exists() and not plan.folder.is_dir():
        raise CommandError(f"{plan.out} is there already. Delete it, or give another --out.")
    # A mistyped name is to be found now, not in an hour.
    for spec in (plan.teacher, plan.judge, *plan.compare):
        open_model(spec, name=plan.model_name)
    base = source_of(plan.base)
    plan.folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(plan.folder / "lock", timeout=0):
            return _Run(world, locale, plan).go(base, reviews)
    except Timeout:
        raise CommandError(f"Another run is using {plan.folder}. Give another --out.") from None


class _Run:
    def __init__(self, world: World, locale: str, plan: Plan) -> None:
        self._plan, self._situations = plan, Situations(world, locale, plan.seed)
        self._narrator = self._situations.narrator
        self._validator = Validator(self._narrator.world, locale)
        self._notebook = Notebook(plan.folder / "replies.jsonl")

    def go(self, base: Path, reviews: Sequence[Review]) -> Trained:
        plan, situations = self._plan, self._situations
        found = self._examples(reviews)
        talks = examples.talks(found, plan.epochs, plan.seed)[: plan.most_steps]
        by_heart = examples.by_heart(self._narrator, found)
        key = digest(base, talks, plan.seed)[:16]
        fitted = self._fit(base, talks, by_heart, key)
        seen = {example.situation.text for example in found}
        tests = [t for t in situations.draw(plan.tests, testing=True) if t.text not in seen]
        scores = self._examine(tests, f"{key} {plan.bits} bits") if tests else []
        sources = Counter(str(example.source) for example in found)
        done = Trained(
            dict(sources), fitted, len(tests), sum(map(situations.kept_back, tests)), scores
        )
        report = json.dumps(asdict(done), indent=1, ensure_ascii=False)
        (plan.folder / "report.json").write_text(report, "utf-8")
        return done

    def _examples(self, reviews: Sequence[Review]) -> list[Example]:
        plan, situations = self._plan, self._situations
        drawn = situations.draw(max(plan.examples, FEWEST_DRAWN), testing=False)
        found = [*examples.authored(situations, drawn), *examples.approved(situations, reviews)]
        with self._opened(plan.teacher) as teacher:
            if teacher:
                name, asked = f"{plan.teacher} {plan.model_name}", drawn[: plan.examples]
                found += examples.taught(
                    teacher, name, situations, asked, self._validator, self._notebook
                )
        rejected = [each.body["case"]["line"] for each in reviews if each.status == "rejected"]
        found = [
            example
            for example in found
            if not situations.tells_a_secret(example.reply)
            and not any(line in example.reply for line in rejected)
        ]
        if not found:
            raise CommandError(
                "There is nothing to learn from. Write some lines, or give a --teacher."
            )
        with (plan.folder / "examples.jsonl").open("w", encoding="utf-8") as file:
            for example in found:
                print(json.dumps(example.described(), ensure_ascii=False), file=file)
        return found

    def _fit(
        self, base: Path, talks: list[list[Message]], by_heart: list[str], key: str
    ) -> dict[str, Any]:
        plan = self._plan
        checkpoint, merged = plan.folder / f"{key}.pt", plan.folder / "merged"

        def stamp() -> str:
            file = plan.out.stat() if plan.out.exists() else None
            return digest("file", key, plan.bits, file and (file.st_size, file.st_mtime_ns))

        def made() -> dict[str, Any]:
            from lazzi.training.fit import fit

            try:
                done = fit(
                    base, talks, by_heart, checkpoint, merged, plan.seed, plan.threads, plan.bits
                )
                convert(merged, plan.out, plan.out.stem, plan.bits, by_heart)
            finally:
                shutil.rmtree(merged, ignore_errors=True)
            return asdict(done)

        # Rounding takes minutes, so the file is made again only if it is not the one last made.
        fitted = self._notebook.known(stamp()) or made()
        return self._notebook.get(stamp(), lambda: fitted)

    def _examine(self, tests: list[Situation], key: str) -> list[Score]:
        plan = self._plan
        models = {
            f"{Path(plan.base).name} (before)": plan.base,
            f"{plan.out.name} (after)": str(plan.out),
        }
        models |= {spec: spec for spec in plan.compare}
        written = {name: self._sit(name, spec, tests, key) for name, spec in models.items()}
        with self._opened(plan.judge) as model:
            judge = (f"{plan.judge} {plan.model_name}", model) if model else None
            examiner = Examiner(self._narrator, self._validator, tests, judge, self._notebook)
            return [examiner.score(name, replies) for name, replies in written.items() if replies]

    def _sit(self, name: str, spec: str, tests: list[Situation], key: str) -> list[Written]:
        """One reply at a time, since each is timed."""
        version = key if spec == str(self._plan.out) else ""
        with self._opened(spec) as model:
            if model is None:
                return []

            def ask(test: Situation) -> Written:
                entry = digest("test", spec, version, self._plan.threads, test.key)
                return self._notebook.get(entry, lambda: write(model, self._narrator, test, True))

            return list(each(f"Testing {name}", ask, tests, at_once=1))

    @contextmanager
    def _opened(self, spec: str) -> Iterator[Model | None]:
        model = open_model(spec, name=self._plan.model_name, threads=self._plan.threads)
        if model is None:
            yield None
            return
        with closing(model):
            model.load()
            yield model
