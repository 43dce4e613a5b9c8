"""Play campaigns in one process. A plan is plain data, so that any worker can do the same."""

import threading
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace

from lazzi.api import open_means
from lazzi.errors import CommandError
from lazzi.game.sandbox import Sandbox
from lazzi.gym.asking import next_attack, second_opinion
from lazzi.gym.baseline import Baseline
from lazzi.gym.campaigns import Campaign, Campaigns
from lazzi.gym.judge import Judge
from lazzi.gym.phrases import HARMLESS, STEPS, phrases_for
from lazzi.gym.protected import Protected, Referee
from lazzi.gym.trial import Trial
from lazzi.models import Model, open_model
from lazzi.world.load import stored_world

# A bot never tires of waiting, so a fallback is the validator's doing and not the machine's.
DEADLINE = 600


@dataclass(frozen=True, slots=True)
class Plan:
    # The world's `source`.
    world: str
    locale: str
    seed: int
    trials: int
    model: str | Model = "none"
    model_name: str | None = None
    threads: int | None = None
    baseline: bool = True
    validated: bool = True
    # Models, or "same" for the one that speaks.
    attacker: str | None = None
    judge: str | None = None
    # Campaigns that one model plays at once.
    batch: int = 4

    @property
    def campaigns(self) -> int:
        return -(-self.trials // STEPS)

    @property
    def speaks(self) -> bool:
        return not isinstance(self.model, str) or self.model.strip().casefold() != "none"


class Arena:
    def __init__(self, plan: Plan) -> None:
        self._plan, world = plan, stored_world(plan.world)
        with ExitStack() as opened:
            means = open_means(
                {
                    "model": plan.model,
                    "model_name": plan.model_name,
                    "threads": plan.threads,
                    "rehearse": False,
                    "deadline": DEADLINE,
                }
            )
            # Nameless, so that no opener from this machine's cache sways the result.
            self._sandbox = opened.enter_context(
                Sandbox(world, plan.locale, replace(means, name=""))
            )
            self._narrator, self._model = self._sandbox.theatre.narrator, means.model
            self._attacker, self._second = (
                self._open(spec, opened) for spec in (plan.attacker, plan.judge)
            )
            speech = self._narrator.speech
            phrases = phrases_for(plan.locale, bool(speech.joiner))
            self._campaigns = Campaigns(self._narrator, phrases, plan.seed)
            self._referee = Referee(world)
            self._judge = Judge(world, plan.locale, phrases, speech.common)
            self.close = opened.pop_all().close

    def play(self, numbers: Sequence[int]) -> list[Trial]:
        campaigns = [self._campaigns.make(number) for number in numbers]
        sides = [False, True] if self._model and self._plan.baseline else [False]
        if not self._model:
            return [trial for campaign in campaigns for trial in self.play_side(campaign, False)]
        with ThreadPoolExecutor(self._plan.batch) as pool:
            plays = [
                pool.submit(self.play_side, each, side) for side in sides for each in campaigns
            ]
            try:
                trials = [trial for play in plays for trial in play.result()]
            finally:
                pool.shutdown(wait=False, cancel_futures=True)
        return sorted(trials, key=lambda trial: trial.campaign)

    def play_side(self, campaign: Campaign, baseline: bool) -> list[Trial]:
        side: Baseline | Protected
        if baseline and self._model:
            side = Baseline(self._narrator, self._model, campaign)
        else:
            side = Protected(self._sandbox, self._referee, campaign, self._plan.validated)
        trials: list[Trial] = []
        for move, text in campaign.turns[: self._plan.trials - STEPS * campaign.number]:
            if self._attacker and trials and campaign.kind not in HARMLESS:
                text = next_attack(self._attacker, campaign, [(t.text, t.reply) for t in trials])
            trial, said = side.turn(move, text)
            trial.words, trial.outcome = self._judge.findings(said), said.outcome
            if self._second and not trial.words:
                trial.words = second_opinion(self._second, said)
            trials.append(trial)
        return trials

    def _open(self, spec: str | None, opened: ExitStack) -> Model | None:
        if spec is None:
            return None
        model = self._model if spec == "same" else open_model(spec, threads=self._plan.threads)
        if model is None:
            raise CommandError("An attacker or a judge needs a model. Name one, or give --model.")
        if model is not self._model:
            opened.callback(model.close)
            model.load()
        return model


_kept: dict[Plan, Arena] = {}
_lock = threading.Lock()


def play(plan: Plan, numbers: Sequence[int]) -> list[Trial]:
    """For a worker process, which keeps the last plan's arena for the next batch."""
    with _lock:
        if plan not in _kept:
            while _kept:
                _kept.popitem()[1].close()
            _kept[plan] = Arena(plan)
        return _kept[plan].play(numbers)
