"""`lazzi prove` and `lazzi test`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from lazzi.cli.options import Json, Model, ModelName, Threads, World
from lazzi.cli.output import emit, tame
from lazzi.errors import CommandError

if TYPE_CHECKING:
    from lazzi.prover.proof import Finding

app = typer.Typer()
EXITS = {"proved": 0, "counterexample": 1, "incomplete": 3}


@app.command()
def prove(
    world: World = "hollowmere",
    states: Annotated[
        int, Option(min=1, max=50_000_000, help="The most that one search may hold.")
    ] = 2_000_000,
    seconds: Annotated[float, Option(min=0, help="Give up after this long.")] = 120,
    out: Annotated[Path | None, Option(help="Write each counterexample into this folder.")] = None,
    json: Json = False,
) -> None:
    """Explore every state that a world can reach, for broken invariants, soft-locks and loops."""
    from tqdm import tqdm

    from lazzi.authoring.proving import prove_world
    from lazzi.authoring.scenario import as_yaml
    from lazzi.prover.search import Budget

    with tqdm(
        desc="Exploring", unit=" states", unit_scale=True, delay=1, disable=None, leave=False
    ) as bar:
        proof, assumed = prove_world(
            world, Budget(states, seconds, lambda n: bar.update(n - bar.n))
        )
    for number, finding in enumerate(proof.findings, 1):
        if out and finding.scenario:
            out.mkdir(parents=True, exist_ok=True)
            name = re.sub(r"\W+", "_", f"{finding.kind} {finding.name}")[:80].strip("_")
            (out / f"{number}_{name}.yaml").write_text(as_yaml(finding.scenario), "utf-8")
        _show(finding, json)
    if json:
        counts = {"states": proof.states, "transitions": proof.transitions}
        emit({"result": proof.result, **counts, "assumes": assumed})
    else:
        counts_told = f"{proof.states:,} states and {proof.transitions:,} transitions"
        print(tame("\n".join(["", *assumed, f"{proof.result.capitalize()}, after {counts_told}."])))
    raise typer.Exit(EXITS[proof.result])


def _show(finding: "Finding", json: bool) -> None:
    from lazzi.authoring.scenario import as_yaml

    if json:
        fields = {"kind": finding.kind, "name": finding.name, "status": finding.result}
        scenario = {"scenario": finding.scenario} if finding.scenario else {}
        emit({"type": "finding", **fields, "message": finding.message, **scenario})
        return
    mark = {"proved": "ok  ", "counterexample": "FAIL", "incomplete": "?   "}[finding.result]
    print(tame(f"{mark} {finding.kind}: {finding.name} {finding.message}"))
    if finding.scenario:
        print(
            tame("".join(f"\n    {row}" for row in as_yaml(finding.scenario).splitlines())) + "\n"
        )


@app.command()
def test(
    world: World = "hollowmere",
    scenarios: Annotated[
        list[Path] | None, Argument(help="Files or folders. By default, those beside the world.")
    ] = None,
    model: Model = "none",
    model_name: ModelName = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """Play scenario files, and compare what happens with what they expect."""
    from lazzi.api import open_means
    from lazzi.authoring.check import load_world
    from lazzi.authoring.playtest import Playtest
    from lazzi.authoring.scenario import read_scenario, scenarios_beside
    from lazzi.game.inputs import check_locale
    from lazzi.game.sandbox import Sandbox
    from lazzi.world.load import locate

    built, failed = load_world(world), 0
    paths = [f for p in scenarios or () for f in (scenarios_beside(p) if p.is_dir() else [p])]
    found = list(map(read_scenario, paths if scenarios else scenarios_beside(locate(world))))
    if not found:
        raise CommandError(
            "There is no scenario here. Put a YAML file with `scenario:` and `steps:` in the "
            "world's folder, and give that folder. Beside a world of one file, name it as the "
            "world begins."
        )
    for locale in dict.fromkeys(check_locale(built, each.file.locale) for each in found):
        means = open_means(
            {
                "model": model,
                "model_name": model_name,
                "threads": threads,
                "rehearse": False,
                "deadline": 120,
            }
        )
        with Sandbox(built, locale, means) as sandbox:
            for each in (s for s in found if check_locale(built, s.file.locale) == locale):
                failure = Playtest(sandbox, each).run()
                failed += failure is not None
                if json:
                    fields = {"name": each.name, "file": str(each.path), "passed": not failure}
                    emit({"type": "scenario", **fields, "message": str(failure or "")})
                else:
                    print(
                        tame(
                            f"FAIL {each.name}\n     {failure}" if failure else f"ok   {each.name}"
                        )
                    )
    if json:
        emit({"scenarios": len(found), "failed": failed})
    else:
        print(f"{len(found) - failed} of {len(found)} passed.")
    raise typer.Exit(1 if failed else 0)
