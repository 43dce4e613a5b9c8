"""Load a world, or report everything that is wrong with it in one go."""

from lazzi.authoring.cases import Cases
from lazzi.authoring.leaks import check_leaks
from lazzi.authoring.reach import check_reach
from lazzi.world.diagnostics import Code, Diagnostic, WorldError
from lazzi.world.load import Source, read_world
from lazzi.world.model import World


def check(world: Source) -> tuple[Diagnostic, ...]:
    """Every problem in a world, in file order."""
    try:
        return WorldError(_examine(world)[1]).diagnostics
    except WorldError as error:
        return error.diagnostics


def load_world(world: Source) -> World:
    """An outcome out of reach does no harm, so it alone does not stop play."""
    built, found = _examine(world)
    if any(each.code is not Code.UNREACHABLE for each in found):
        raise WorldError(found)
    return built


def _examine(world: Source) -> tuple[World, list[Diagnostic]]:
    built, report = read_world(world)
    cases = Cases(built)
    check_reach(built, cases, report)
    check_leaks(built, cases, report)
    return built, report.found
