"""Load a world, or report everything that is wrong with it in one go."""

from collections.abc import Mapping
from pathlib import Path

from lazzi.authoring.cases import Cases
from lazzi.authoring.leaks import check_leaks
from lazzi.authoring.reach import check_reach
from lazzi.world.diagnostics import Code, Diagnostic, Report, WorldError
from lazzi.world.load import Source, read_world
from lazzi.world.model import World


def check(world: Source, unsaved: Mapping[Path, bytes] | None = None) -> tuple[Diagnostic, ...]:
    """Every problem in a world, in file order. `unsaved` stands in for those files."""
    try:
        return WorldError(examine(world, unsaved)[1].found).diagnostics
    except WorldError as error:
        return error.diagnostics


def load_world(world: Source) -> World:
    """An outcome out of reach does no harm, so it alone does not stop play."""
    built, report = examine(world)
    if any(each.code is not Code.UNREACHABLE for each in report.found):
        raise WorldError(report.found)
    return built


def load_with_leaks(world: Source) -> tuple[World, tuple[Diagnostic, ...]]:
    """For tools that report a leak as one of their findings, and go on to look for more."""
    from lazzi.authoring.retold import check_retold

    built, report = examine(world)
    if any(each.code not in (Code.UNREACHABLE, Code.LEAK) for each in report.found):
        raise WorldError(report.found)
    check_retold(built, report)
    return built, WorldError(each for each in report.found if each.code is Code.LEAK).diagnostics


def examine(world: Source, unsaved: Mapping[Path, bytes] | None = None) -> tuple[World, Report]:
    """The world, as far as it could be built, and what is wrong with it."""
    built, report = read_world(world, unsaved)
    cases = Cases(built)
    check_reach(built, cases, report)
    check_leaks(built, cases, report)
    return built, report
