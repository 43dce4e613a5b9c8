"""`lazzi train`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from lazzi.cli.options import Db, Json, Locale, ModelName, Threads, World
from lazzi.cli.output import emit, tame
from lazzi.models import DEFAULT_MODEL

if TYPE_CHECKING:
    from lazzi.training.run import Trained

DEFAULT_BASE = "HuggingFaceTB/SmolLM2-360M-Instruct"
HEADINGS = ("holds to the verdict", "answers the player", "passes the validator", "reply")


def train(
    world: World = "hollowmere",
    out: Annotated[Path | None, Option(help="The GGUF file. By default, WORLD.gguf.")] = None,
    base: Annotated[str, Option(help="A hub id or a folder of safetensors.")] = DEFAULT_BASE,
    teacher: Annotated[str, Option(help="The model to learn from, or none.")] = DEFAULT_MODEL,
    judge: Annotated[str | None, Option(help="Marks the test. By default, the teacher.")] = None,
    model_name: ModelName = None,
    compare: Annotated[list[str] | None, Option(help="Another model for the table.")] = None,
    examples: Annotated[
        int, Option(min=0, max=100_000, help="Lines to ask the teacher for.")
    ] = 300,
    epochs: Annotated[int, Option(min=1, max=100, help="Passes over the examples.")] = 2,
    steps: Annotated[int | None, Option(min=1, help="Train for at most this many steps.")] = None,
    tests: Annotated[int, Option(min=0, max=10_000, help="Replies to test each model on.")] = 60,
    bits: Annotated[int, Option(help="4 or 8, for each weight.")] = 4,
    seed: Annotated[int, Option(min=0, max=2**31, help="For the examples and their order.")] = 0,
    locale: Locale = None,
    db: Db = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Tune a small, fast model to speak for one world. Run it again to go on after a break."""
    from lazzi.authoring.check import load_world
    from lazzi.game.inputs import check_locale
    from lazzi.store.database import Database
    from lazzi.store.reviews import Reviews
    from lazzi.training import run

    if bits not in (4, 8):
        raise BadParameter("it must be 4 or 8.", param_hint="--bits")
    built = load_world(world)
    plan = run.Plan(
        out=out or Path(f"{Path(world).resolve().stem}.gguf"),
        base=base,
        teacher=teacher,
        judge=judge or teacher,
        model_name=model_name,
        compare=compare or (),
        examples=examples,
        epochs=epochs,
        most_steps=steps,
        tests=tests,
        bits=4 if bits == 4 else 8,
        seed=seed,
        threads=threads,
    )
    with closing(Database(db)) as database:
        reviews = [*Reviews(database).list("approved"), *Reviews(database).list("rejected")]
    done = run.train(built, check_locale(built, locale), reviews, plan)
    if json:
        scores = [{"model": score.model, **score.totals} for score in done.scores]
        emit({"out": str(plan.out), "examples": done.sources, **done.fitted, "scores": scores})
        return
    sources = ", ".join(f"{count} {source}" for source, count in done.sources.items())
    print(f"Trained for {done.fitted['steps']} steps on these lines: {sources}.")
    if done.scores:
        _table(done)
    print(tame(f"Every example and reply is in {plan.folder}."))
    print(tame(f'Play with: lazzi play "{world}" --model "{plan.out}"'))


def _table(done: "Trained") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.SIMPLE_HEAD)
    table.add_column("model", overflow="fold")
    for heading in HEADINGS:
        table.add_column(heading, justify="right")
    for score in done.scores:
        *shares, seconds = score.totals.values()
        cells = ("not judged" if share is None else f"{share:.0%}" for share in shares)
        table.add_row(tame(score.model), *cells, f"{seconds:.2f} s")
    print(f"Tested on {done.tests} new player lines, {done.new_situations} in new situations:")
    Console(highlight=False, markup=False).print(table)
