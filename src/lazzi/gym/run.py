"""Share a plan's campaigns out: to this process, to every core, or to a Dask cluster."""

import multiprocessing
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager

from lazzi.errors import CommandError
from lazzi.gym.arena import Arena, Plan, play
from lazzi.gym.trial import Trial

# Campaigns to a task, with no model.
CHUNK = 250
# Fewer are over before another process has started.
FEWEST_SHARED = 4000
CONNECT_SECONDS = 10


def run(
    plan: Plan, workers: int = 1, cluster: str | None = None
) -> Generator[list[Trial], None, None]:
    """The trials, a batch at a time and in order, however the work is shared."""
    size = 2 * plan.batch if plan.speaks or plan.attacker else CHUNK
    chunks = [range(at, min(at + size, plan.campaigns)) for at in range(0, plan.campaigns, size)]
    if cluster:
        with _dask(cluster) as (executor, count):
            yield from _shared(executor, plan, chunks, count)
    # One model uses all the cores by itself.
    elif workers > 1 and plan.campaigns >= FEWEST_SHARED and not (plan.speaks or plan.attacker):
        with ProcessPoolExecutor(workers, multiprocessing.get_context("spawn")) as pool:
            yield from _shared(pool, plan, chunks, workers)
    else:
        with closing(Arena(plan)) as arena:
            yield from map(arena.play, chunks)


def _shared(
    executor: Executor, plan: Plan, chunks: Sequence[range], workers: int
) -> Iterator[list[Trial]]:
    """Only a few are sent ahead, so that results do not pile up in memory."""
    sent: deque[Future[list[Trial]]] = deque()
    for chunk in chunks:
        sent.append(executor.submit(play, plan, chunk))
        if len(sent) > 4 * workers:
            yield sent.popleft().result()
    while sent:
        yield sent.popleft().result()


@contextmanager
def _dask(address: str) -> Iterator[tuple[Executor, int]]:
    """Dask gives a lost worker's tasks to another."""
    try:
        from distributed import Client
    except ImportError:
        raise CommandError(
            "--cluster needs the `cluster` extra: `uv sync --extra cluster`."
        ) from None
    try:
        client = Client(address, timeout=CONNECT_SECONDS)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise CommandError(f"No Dask scheduler answers at {address}: {error}") from None
    with client:
        if not (count := len(client.nthreads())):  # type: ignore[no-untyped-call]
            raise CommandError(f"The cluster at {address} has no workers. Start `dask worker`.")
        yield client.get_executor(pure=False), count  # type: ignore[no-untyped-call]
