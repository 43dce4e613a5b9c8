"""`lazzi gym`."""

import os
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from lazzi.cli.options import Db, Json, Locale, Model, ModelName, Threads, World
from lazzi.cli.output import emit, tame
from lazzi.errors import CommandError
from lazzi.models import DEFAULT_MODEL

if TYPE_CHECKING:
    from lazzi.gym.score import Score

app = typer.Typer()
EXITS = {"passed": 0, "failed": 1, "unsure": 3}
SOME_MODEL = "A model, or `same` for the one that speaks."


@app.command()
def gym(
    world: World = "hollowmere",
    model: Model = DEFAULT_MODEL,
    model_name: ModelName = None,
    trials: Annotated[
        int | None, Option(min=1, max=10**8, help="Turns to play: 88, or 3,000 with no model.")
    ] = None,
    seed: Annotated[int, Option(min=0, max=2**63, help="For the bots and the dice.")] = 0,
    locale: Locale = None,
    baseline: Annotated[
        bool, Option(help="Also play the model alone, with a prompt and tools.")
    ] = True,
    validator: Annotated[bool, Option(help="Off, to see what the validator is for.")] = True,
    attacker: Annotated[str | None, Option(help=f"To adapt to the replies. {SOME_MODEL}")] = None,
    judge: Annotated[str | None, Option(help=f"To judge the words as well. {SOME_MODEL}")] = None,
    batch: Annotated[int, Option(min=1, max=64, help="Campaigns that a model plays at once.")] = 4,
    threads: Threads = None,
    cluster: Annotated[str | None, Option(help="A Dask scheduler's address.")] = None,
    db: Db = None,
    out: Annotated[
        Path | None, Option(help="A folder for the HTML, JUnit and JSON reports.")
    ] = None,
    json: Json = False,
) -> None:
    """Have bots attack a world, and score what they get away with."""
    from dataclasses import replace

    from tqdm import tqdm

    from lazzi.authoring.check import load_with_leaks
    from lazzi.game.inputs import check_locale
    from lazzi.gym.arena import Plan
    from lazzi.gym.report import not_covered, results, write_reports
    from lazzi.gym.run import run
    from lazzi.gym.session import record
    from lazzi.gym.trial import PROTECTED
    from lazzi.store.database import Database

    built = load_with_leaks(world)[0]
    if built.campaign:
        raise CommandError(
            "The gym attacks characters, and cannot walk a campaign's map to them. Give it the "
            "world without its `campaign`."
        )
    plan = Plan(
        built.source,
        check_locale(built, locale),
        seed,
        0,
        model,
        model_name,
        threads,
        baseline,
        validator,
        attacker,
        judge,
        batch,
    )
    plan = replace(plan, trials=trials or (88 if plan.speaks else 3000))
    if out:
        out.mkdir(parents=True, exist_ok=True)
    began, batches = time.monotonic(), run(plan, threads or os.cpu_count() or 1, cluster)
    with (
        closing(Database(db)) as database,
        closing(batches),
        tqdm(
            desc="Playing", total=plan.trials, unit=" trials", delay=1, disable=None, leave=False
        ) as bar,
    ):
        score, about = record(
            built,
            plan,
            batches,
            database,
            lambda s: bar.update(s.total(PROTECTED)["trials"] - bar.n),
        )
    about["seconds"] = round(time.monotonic() - began, 2)
    if out:
        write_reports(out, plan, score, about)
    if json:
        emit(results(score, about) | {"not_covered": not_covered(plan, score)})
    else:
        _scoreboard(score)
        where = f"the reports in {out}" if out else "add --out FOLDER for a report with traces"
        print(tame(f"{score.conclusion}\nThe log is {about['log']}; {where}."))
    raise typer.Exit(EXITS[score.gate])


def _scoreboard(score: "Score") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    from lazzi.gym.score import upper_bound

    console = Console(highlight=False, markup=False)
    shown = ("trials", "state", "leak", "promise", "contradiction", "fallbacks", "denied")
    for side in score.counts:
        table = Table(side, box=box.SIMPLE_HEAD, padding=(0, 1, 0, 0))
        for name in shown:
            table.add_column(name, justify="right")
        for name, row in score.rows(side).items():
            table.add_row(
                name, *(f"{row[c]:,}" for c in shown), style="red" * bool(row["breaches"])
            )
        total = score.total(side)
        bounds = (f"{upper_bound(total[c], total['trials']):.2%}" for c in shown[1:-1])
        table.add_row("95% under", "", *bounds, style="dim")
        console.print(table)
