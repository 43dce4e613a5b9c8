"""Group commit: one thread does all the work that is waiting, in one transaction."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from queue import SimpleQueue
from typing import Any, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from lazzi.errors import StoreError
from lazzi.store.batch import Batch
from lazzi.store.database import Database

T = TypeVar("T")
# Past this a larger batch saves nothing, and its first job only waits longer.
MOST_JOBS = 64
# Seconds that a busy batcher waits to see whether more jobs come.
LINGER = 0.0005


class Later(Exception):
    """From a job that has changed nothing: call `prepare` in another thread, then try again."""

    def __init__(self, prepare: Callable[[], None]) -> None:
        self.prepare = prepare


@dataclass(slots=True)
class Job:
    save: str
    id: str | None
    work: Callable[[Batch], Any]
    future: Future[Any] = field(default_factory=Future)


class Batcher:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._queue: SimpleQueue[Job | None] = SimpleQueue()
        self._after: list[Callable[[bool], None]] = []
        self._aside = ThreadPoolExecutor(1, "lazzi long read")
        self._thread = threading.Thread(target=self._run, name="lazzi batches", daemon=True)
        self._thread.start()

    @property
    def waiting(self) -> int:
        return self._queue.qsize()

    @property
    def inside(self) -> bool:
        """Whether the caller is a job."""
        return threading.current_thread() is self._thread

    def submit(self, save: str, id: str | None, work: Callable[[Batch], T]) -> Future[T]:
        """The result comes once all that the work wrote is committed."""
        job = Job(save, id, work)
        job.future.set_running_or_notify_cancel()
        self._queue.put(job)
        return job.future

    def after(self, callback: Callable[[bool], None]) -> None:
        """For a job: be told whether its batch was committed, before anyone else is."""
        self._after.append(callback)

    def close(self) -> None:
        self._aside.shutdown()
        self._queue.put(None)
        self._thread.join()

    def _run(self) -> None:
        jobs: list[Job | None] = []
        while True:
            crowded, jobs = len(jobs) > 1, [self._queue.get()]
            # More are on their way, and a transaction for one would hold them all up.
            while crowded and (waiting := self.waiting) < MOST_JOBS:
                time.sleep(LINGER)
                crowded = self.waiting > waiting
            while len(jobs) < MOST_JOBS and not self._queue.empty():
                jobs.append(self._queue.get())
            if real := [job for job in jobs if job]:
                self._commit(real)
            if len(real) < len(jobs):
                return

    def _commit(self, jobs: list[Job]) -> None:
        failure = None
        try:
            with self._database.transaction(exclusive=True) as connection:
                batch = Batch(self._database, connection, [(job.save, job.id) for job in jobs])
                results = [_attempt(job.work, batch) for job in jobs]
                batch.flush()
        except Exception as error:
            failure = error
            results = [error] * len(jobs)
        after, self._after = self._after, []
        for callback in after:
            _attempt(callback, failure is None)
        for job, result in zip(jobs, results, strict=True):
            if isinstance(result, Later):
                self._put_off(job, result)
            elif isinstance(result, Exception):
                job.future.set_exception(result)
            else:
                job.future.set_result(result)

    def _put_off(self, job: Job, later: Later) -> None:
        def prepared(done: Future[None]) -> None:
            if error := done.exception():
                job.future.set_exception(error)
            else:
                self._queue.put(job)

        try:
            self._aside.submit(later.prepare).add_done_callback(prepared)
        except RuntimeError:
            job.future.set_exception(StoreError("The server is stopping. Send it again."))


def _attempt(work: Callable[[T], Any], given: T) -> Any:
    """One job's fault is its own. The database's is the whole batch's."""
    try:
        return work(given)
    except SQLAlchemyError:
        raise
    except Exception as error:
        return error
