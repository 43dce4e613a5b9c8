"""Play a scenario, and say where it first goes otherwise than expected."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import count

from lazzi.authoring.scenario import Expect, Scenario, Step, Written
from lazzi.errors import CommandError
from lazzi.game.addressing import Addressing
from lazzi.game.sandbox import Sandbox
from lazzi.game.turn import Turn
from lazzi.languages.words import stems
from lazzi.narration.speech import find
from lazzi.prover.proof import can_reach, ended
from lazzi.rules.decide import decide
from lazzi.rules.evaluate import holds
from lazzi.rules.verdict import emitted
from lazzi.world.diagnostics import KeyPath, Span, WorldError, did_you_mean
from lazzi.world.load import builder_of
from lazzi.world.model import TALK, TALLIES, Expression, Value, spell
from lazzi.world.names import literal


@dataclass(frozen=True, slots=True)
class Failure:
    span: Span
    step: int
    message: str

    def __str__(self) -> str:
        return f"{self.span.file}:{self.span.line}: step {self.step}: {self.message}"


@dataclass(slots=True)
class _Done:
    turn: Turn | None = None
    said: list[str] = field(default_factory=list)
    emits: list[str] = field(default_factory=list)


class Playtest:
    def __init__(self, sandbox: Sandbox, scenario: Scenario) -> None:
        self._scenario, (self._game, self._save) = scenario, sandbox.game(scenario.file.seed)
        self._builder = builder_of(self._game.world, scenario.report)

    def run(self) -> Failure | None:
        """Raises WorldError if the scenario's own conditions are wrong."""
        for index, step in enumerate(self._scenario.file.steps):
            path = ("steps", index)
            try:
                faults = list(self._faults(step.expect or Expect(), self._do(step), path))
            except CommandError as error:
                faults = [("", str(error))]
            for key, message in faults[:1]:
                at = (*path, "expect", key) if key else path
                return Failure(self._scenario.report.span(at), index + 1, message)
        return None

    def _do(self, step: Step) -> _Done:
        game, done, turns = self._game, _Done(), list[Turn]()
        if step.npc:
            self._save.fold.seed = self._seed_for(step)
            done.turn = game.turn(step.npc, step.move or TALK, step.text or "")
            turns = [done.turn, *done.turn.barks]
            done.emits = [each.name for each in done.turn.verdict.emitted]
        elif step.event:
            happening = game.event(step.event)
            turns, done.emits = happening.barks, [each.name for each in emitted(happening)]
        elif step.approach:
            turns = game.approach(step.approach)
        elif step.set:
            self._set(step.set)
        elif step.undo:
            game.undo()
        done.said = [segment.written for turn in turns for segment in turn.segments()]
        return done

    def _seed_for(self, step: Step) -> int:
        """The scenario's own, or one under which this step's die shows the face it asks for."""
        if step.die is None:
            return self._scenario.file.seed
        # A scene, or the words, may choose who makes which move.
        addressing = Addressing(self._game.narrator, self._save)
        made = addressing.decide("", step.npc or "", step.move or TALK, step.text or "").verdict
        world, state, npc, move = self._game.world, self._save.state, made.npc, made.move
        roll = world.characters[npc].moves[move].roll
        if not roll or step.die > roll.die:
            raise CommandError(f"{move} rolls no die that can show {step.die}.")
        rolls = ((seed, decide(world, state, npc, move, seed).roll) for seed in count())
        return next(seed for seed, rolled in rolls if rolled and rolled.die == step.die)

    def _set(self, written: Written) -> None:
        items = None if written.items is None else Counter(written.items)
        if items and items.total() > 100_000:
            raise CommandError("A step may set at most 100,000 items.")
        self._game.set(
            **written.model_dump(exclude={"items", "vars"}),
            items=None if items is None else list(items.elements()),
            vars={name: self._value(name, text) for name, text in written.vars.items()},
        )

    def _value(self, name: str, text: str) -> Value:
        variables = self._game.world.variables
        if name not in variables:
            raise CommandError(f'There is no variable "{name}". {did_you_mean(name, variables)}')
        return text if variables[name].slot.kind == "choice" else literal(text)

    def _faults(self, expect: Expect, done: _Done, path: KeyPath) -> Iterator[tuple[str, str]]:
        for key, name, wanted, found in self._pairs(expect, done):
            if wanted is not None and wanted != found:
                yield key, f"{name} is {_shown(found)}, not {_shown(wanted)}."
        world, state = self._game.world, self._save.state
        if (rule := self._condition(expect.holds, (*path, "expect", "holds"))) and not holds(
            rule, state.get
        ):
            values = ", ".join(
                f"{name} = {spell(state.get(key))}" for name, key in dict(rule.reads).items()
            )
            yield "holds", f"{rule.source} does not hold: {values}."
        if expect.can_reach:
            goal = world.goals.get(expect.can_reach) or (
                expect.can_reach == "ending" and ended(world)
            )
            goal = goal or self._condition(expect.can_reach, (*path, "expect", "can_reach"))
            if goal and not (can := can_reach(world, state.values, goal)):
                how = "is out of reach" if can is False else "was not found in time"
                yield "can_reach", f"{goal.source} {how}."
        yield from self._words(expect, " ".join(done.said))

    def _pairs(self, expect: Expect, done: _Done) -> Iterator[tuple[str, str, object, object]]:
        """For each thing expected: its key, what to call it, what is wanted and what is so."""
        now, turn = self._game.state, done.turn
        for key in ("npc", "move", "outcome"):
            yield key, f"the {key}", getattr(expect, key), turn and getattr(turn.verdict, key)
        yield "suggest", "the suggestion", expect.suggest, (turn and turn.suggest) or "none"
        yield "emits", "what is emitted", expect.emits, done.emits
        yield "ending", "whether the game has ended", expect.ending, bool(now.ending)
        for name, text in expect.vars.items():
            yield "vars", name, self._value(name, text), now.vars[name]
        if player := expect.player:
            yield "player", "gold", player.gold, now.player.gold
            items = None if player.items is None else +Counter(player.items)
            yield "player", "what the player holds", items, Counter(now.player.items)
            for name, value in player.stats.items():
                stat = now.player.stats.get(name)
                yield "player", name, value, stat.value if stat else "no stat"

    def _words(self, expect: Expect, reply: str) -> Iterator[tuple[str, str]]:
        locale = self._game.locale
        for key, phrases in (
            ("says", expect.says),
            ("never_says", [*expect.never_says, *self._scenario.file.never_says]),
        ):
            for phrase in phrases:
                if bool(find([stems(phrase, locale)], stems(reply, locale))) != (key == "says"):
                    how = "does not say" if key == "says" else "says"
                    yield key, f'the reply {how} "{phrase}": {reply or "(nothing)"}'

    def _condition(self, source: str | None, path: KeyPath) -> Expression | None:
        found, report = self._builder.condition(source, path), self._scenario.report
        if report.found:
            raise WorldError(report.found)
        for name, key in found.reads if found else ():
            if key.startswith(TALLIES) and key not in self._game.world.counted:
                raise CommandError(f"{name} is not counted, since nothing in the world reads it.")
        return found


def _shown(value: object) -> str:
    if isinstance(value, Mapping):
        value = [name if n == 1 else f"{n} {name}" for name, n in value.items()]
    if isinstance(value, list):
        return ", ".join(value) or "nothing"
    return spell(value) if isinstance(value, int | str) else "nothing"
