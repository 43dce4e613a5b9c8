"""The shape of a scenario file, and finding those that belong to a world."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, Literal

import yaml
from pydantic import Field

from lazzi.world.diagnostics import Code, Report, WorldError
from lazzi.world.schema import Count, Counts, Names, Part, Rows, Scalar, Whole
from lazzi.world.shape import fit
from lazzi.world.source import is_scenario, read_sources, world_files

MOST_STEPS = 100_000


class Player(Part):
    gold: Count | None = None
    items: Counts | None = None
    stats: dict[str, Whole] = Field(default={})


class Written(Player):
    vars: dict[str, Scalar] = Field(default={})
    prices: dict[str, dict[str, Count]] = Field(default={})
    name: Scalar | None = None
    gender: str | None = None


class Expect(Part):
    outcome: Literal["accept", "refuse", "talk"] | None = None
    npc: str | None = None
    move: str | None = None
    suggest: str | None = None
    emits: Names | None = None
    player: Player | None = None
    vars: dict[str, Scalar] = Field(default={})
    holds: Scalar | None = None
    can_reach: Scalar | None = None
    ending: bool | None = None
    says: Rows = Field(default=[])
    never_says: Names = Field(default=[])


class Step(Part):
    npc: str | None = None
    move: str | None = None
    text: Scalar | None = None
    die: Annotated[int, Field(ge=1, le=1000)] | None = None
    event: str | None = None
    approach: str | None = None
    set: Written | None = None
    undo: bool = False
    expect: Expect | None = None


class ScenarioFile(Part):
    scenario: Scalar = ""
    locale: str | None = None
    seed: Whole = 0
    never_says: Names = Field(default=[])
    steps: Annotated[list[Step], Field(max_length=MOST_STEPS)] = Field(default=[])


@dataclass(frozen=True, slots=True)
class Scenario:
    path: Path
    file: ScenarioFile
    report: Report

    @property
    def name(self) -> str:
        return self.file.scenario or self.path.stem


def read_scenario(path: Path) -> Scenario:
    data, report = read_sources(path)
    file = fit(ScenarioFile, data, report)
    if not file.steps:
        fix = "Add `steps:`, each with an npc, an event or an expect."
        report.add((), Code.MISSING, "this scenario has no steps", fix)
    for index, step in enumerate(file.steps):
        _check(step, index, report)
    if report.found:
        raise WorldError(report.found)
    return Scenario(path, file, report)


def as_yaml(scenario: dict[str, Any]) -> str:
    return yaml.safe_dump(
        scenario, default_flow_style=None, sort_keys=False, allow_unicode=True, width=2000
    )


def scenarios_beside(world: Path) -> list[Path]:
    """Anywhere in a world's folder. Beside a single file, those whose names begin as its does."""
    if world.is_dir():
        return list(filter(is_scenario, world_files(world)))
    near = (file for file in sorted(world.parent.iterdir()) if file.name.startswith(world.stem))
    return [
        f for f in near if f.suffix.lower() in (".yaml", ".yml") and f.is_file() and is_scenario(f)
    ]


def _check(step: Step, index: int, report: Report) -> None:
    path, expect = ("steps", index), step.expect or Expect()
    does = [key for key in ("npc", "event", "approach", "set", "undo") if getattr(step, key)]
    if len(does) > 1:
        message = f"a step cannot have both {does[0]} and {does[1]}"
        report.add(path, Code.CONFLICT, message, 'Begin the second with "- ".')
    of_a_turn = (step.move, step.text, step.die, expect.outcome, expect.move, expect.suggest)
    if (not step.npc and any(of_a_turn)) or not (does or step.expect):
        report.add(path, Code.MISSING, "this step speaks to nobody", "Add `npc:`.")
