"""Decide what the model reads next, one short batch at a time."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn

from lazzi.errors import ModelError
from lazzi.models import heap
from lazzi.models.base import Priority, Request
from lazzi.models.cache import cache_folder
from lazzi.models.child import Packet
from lazzi.models.llama.disk import FEWEST_TOKENS, PrefixFiles
from lazzi.models.llama.drafter import Drafter
from lazzi.models.llama.engine import Engine
from lazzi.models.llama.job import Job
from lazzi.models.llama.lookup import Phrases
from lazzi.models.llama.pool import Pool, Sequence, shared_length
from lazzi.models.llama.settings import Settings

MOST_REPLIES_AT_ONCE = 4
# Work that may be interrupted, or that holds up another reply, goes in smaller bites.
SMALL_CHUNK = 16
MOST_GUESSES, DRAFTED = 15, 3
# Reading one token alone costs as much as two in a batch.
FEWEST_SETTLED = 2


@dataclass(frozen=True, slots=True)
class Step:
    """One job's share of a batch."""

    job: Job
    sequence: Sequence
    tokens: list[int]
    writes: bool
    guesses: list[int]


class Scheduler:
    """`submit` and `cancel` come from another thread; only `run` touches the model's memory."""

    def __init__(self, engine: Engine, settings: Settings, send: Callable[[Packet], None]) -> None:
        self._engine = engine
        self._send = send
        self._pool = Pool(engine, settings.memory_mb * 2**20)
        folder = cache_folder() / "prefixes"
        self._files = PrefixFiles(folder, engine.identity, settings.disk_mb * 2**20)
        self._guesser = Drafter(engine, settings) if settings.draft_model else Phrases()
        usual = DRAFTED if settings.draft_model else engine.context.guesses
        asked = usual if settings.lookup_tokens is None else settings.lookup_tokens
        self._guesses = min(asked, MOST_GUESSES) if engine.rewinds else 0
        self._batch = engine.context.batch
        self._jobs: list[Job] = []
        self._retired: list[Job] = []
        self._running: list[Step] = []
        self._unsaved: list[list[int]] = []
        self._changed = threading.Condition()

    def submit(self, request: Request, reply_id: int | None) -> None:
        """Queue a reply, or with no id a prompt to warm."""
        try:
            job = Job(self._engine, request, reply_id)
        except ModelError as error:
            if reply_id is not None:
                self._send({"id": reply_id, "end": True, "error": str(error)})
            return
        with self._changed:
            job = self._supersede(job)
            if reply_id is not None and (job.written or job.ended):
                self._report(job)
            if self._running and self._should_interrupt(job):
                self._engine.interrupt()
            self._changed.notify()

    def cancel(self, reply_id: int) -> None:
        with self._changed:
            for job in [job for job in self._jobs if job.reply_id == reply_id]:
                self._retire(job)
                # A whole batch of a prompt is finished, or a slow machine whose every turn
                # times out would never get through it.
                alone = [step.job for step in self._running] == [job]
                if alone and len(self._running[0].tokens) < self._batch:
                    self._engine.interrupt()

    def run(self) -> NoReturn:
        while True:
            if not self.advance():
                heap.trim()
                self.advance(wait=True)

    def advance(self, wait: bool = False) -> bool:
        """Read one batch. False if there is nothing to do."""
        with self._changed:
            while not (steps := self._plan()):
                if not wait:
                    return False
                self._changed.wait()
            self._running = steps
            self._engine.interrupt(False)
        finished = self._engine.decode(
            (token, len(step.sequence.tokens) + index, step.sequence.awake, wants_logits)
            for step in steps
            for index, token in enumerate(step.tokens + step.guesses)
            for wants_logits in [step.writes and index >= len(step.tokens) - 1]
        )
        with self._changed:
            self._running = []
            self._collect(steps, finished)
        return True

    def _supersede(self, job: Job) -> Job:
        """Queue `job` in place of its lane's warming, which it takes over if they are equal."""
        for old in self._jobs:
            if old.reply_id is None and _lane(old) == _lane(job):
                if old.equals(job):
                    old.request, old.reply_id = job.request, job.reply_id
                    old.cached = old.prompt_length if old.written else old.read
                    return old
                job.settled = shared_length(old.tokens, job.tokens)
                self._retire(old)
                break
        self._jobs.append(job)
        return job

    def _should_interrupt(self, job: Job) -> bool:
        """Yes if the running batch matters less than `job`, and is of no use to it either."""
        first = self._running[0]
        reading = first.sequence.tokens + first.tokens
        # Half a batch that is still right is worth more than starting it again.
        useful = len(reading) - len(first.tokens) // 2
        if first.job is job or job.tokens[:useful] == reading[:useful]:
            return False
        return all(s.job.rank > job.rank or s.job not in self._jobs for s in self._running)

    def _retire(self, job: Job) -> None:
        self._jobs.remove(job)
        self._retired.append(job)

    def _report(self, job: Job) -> None:
        self._send(job.report())
        if job.ended:
            self._retire(job)

    def _plan(self) -> list[Step]:
        for job in self._retired:
            self._keep(job)
        self._retired.clear()
        self._save_prefixes()
        while jobs := self._most_urgent():
            busy = [j.sequence for j in jobs if j.sequence and self._pool.holds(j.sequence)]
            steps: list[Step] = []
            for job in jobs:
                sequence = self._place(job, busy)
                busy += [] if sequence in busy else [sequence]
                unread = job.wanted - job.read
                if unread:
                    steps.append(self._step(job, sequence, alone=len(jobs) == 1))
                # One prompt at a time, so that the next can share what this one reads.
                if unread > 1:
                    break
            if steps:
                self._pool.make_room(sum(len(s.tokens) + len(s.guesses) for s in steps), busy)
                return steps
        return []

    def _most_urgent(self) -> list[Job]:
        """The jobs of the first rank, as many as share a batch."""
        for job in [job for job in self._jobs if job.reply_id is None and job.resting]:
            self._shelve(job)
        waiting = [job for job in self._jobs if not job.resting]
        if not waiting:
            return []
        rank = min(job.rank for job in waiting)
        waiting = [job for job in waiting if job.rank == rank]
        if waiting[0].reply_id is None:
            return waiting[-1:]
        return waiting[:MOST_REPLIES_AT_ONCE]

    def _shelve(self, job: Job) -> None:
        """Hand a warmed prompt to its lane. The job stays only for the text it wrote ahead."""
        self._keep(job)
        if not (job.written or job.ended) or not self._pool.kept(_lane(job)):
            self._jobs.remove(job)

    def _keep(self, job: Job) -> None:
        if job.sequence and self._pool.holds(job.sequence):
            # Idle work asks something new each time, so only its system prompt is read again.
            idle = job.request.priority == Priority.IDLE
            kept = self._pool.keep(job.sequence, _lane(job), len(job.system) if idle else job.read)
            kept.stored = idle and job.reply_id is not None and self._files.touch(job.system)
        job.sequence = None

    def _place(self, job: Job, busy: list[Sequence]) -> Sequence:
        """Give the job a sequence that already holds as much of its prompt as can be had."""
        if job.sequence and self._pool.holds(job.sequence) and self._pool.wake(job.sequence, busy):
            return job.sequence
        known = job.tokens[:-1]
        sequence = None
        if self._engine.rewinds and self._files.wants(job.system):
            stored = self._files.touch(job.system)
            if stored and self._pool.known(known) + FEWEST_TOKENS // 4 < len(job.system):
                state = self._files.read(job.system)
                sequence = self._pool.load(job.system, state, busy) if state else None
                stored = sequence is not None
            if not stored and job.system not in self._unsaved:
                self._unsaved.append(job.system)
                sequence = self._from_shorter(job, busy)
        job.sequence = sequence = sequence or self._pool.branch(known, busy)
        # The lane has moved on from its old prompt, which would only be parked and dropped.
        old = self._pool.kept(_lane(job))
        if old and old.tokens[: len(known)] != known:
            self._pool.drop(old)
        if not job.written:
            job.cached = job.read
        return sequence

    def _from_shorter(self, job: Job, busy: list[Sequence]) -> Sequence | None:
        """Start from a stored system prompt that lacks only this one's last lines."""
        for tokens in job.shorter_systems():
            if len(tokens) <= self._pool.known(job.system) + FEWEST_TOKENS // 4:
                break
            state = self._files.read(tokens)
            if state and (stored := self._pool.load(tokens, state, busy)):
                sequence = self._pool.branch(job.tokens[:-1], [*busy, stored])
                self._pool.drop(stored)
                return sequence
        return None

    def _step(self, job: Job, sequence: Sequence, alone: bool) -> Step:
        size = self._batch if job.urgent and alone else SMALL_CHUNK
        end = job.wanted
        if job.reply_id is None and job.settled - job.read >= FEWEST_SETTLED:
            # The next keystroke may interrupt the rest, so what will stay goes first and alone.
            end = min(end, job.settled)
        elif end - job.read <= size + size // 2:
            # A few tokens left over would cost a whole pass of their own.
            size = self._batch if alone else size
        tokens = job.tokens[job.read : min(job.read + size, end)]
        writes = job.read + len(tokens) == len(job.tokens)
        room = min(self._guesses * alone, job.most_tokens - len(job.tokens) - 1)
        # A grammar may add several tokens at a step, which guesses would be out of line with.
        guessing = writes and len(tokens) == 1 and not (job.request.schema or job.request.typed)
        guesses = self._guesser.guess(job.tokens, room) if guessing else []
        return Step(job, sequence, tokens, writes, guesses)

    def _collect(self, steps: list[Step], finished: bool) -> None:
        row = 0
        for step in steps:
            job, read = step.job, list(step.tokens) if finished else []
            row += len(step.tokens)
            wanted = finished and step.writes and job in self._jobs
            if wanted and job.request.typed:
                self._send(job.foresee(row - 1))
            elif wanted:
                self._write(job, row - 1)
                # A guess counts only if it is the very token that was sampled.
                for offset, guess in enumerate(step.guesses):
                    if job.ended or job.tokens[-1] != guess:
                        break
                    read.append(guess)
                    self._write(job, row + offset)
                if job.reply_id is not None:
                    self._report(job)
            row += len(step.guesses)
            self._pool.extend(step.sequence, read)

    def _write(self, job: Job, row: int) -> None:
        job.write(row)
        if self._guesses and not job.ended:
            self._guesser.note(job.tokens)

    def _save_prefixes(self) -> None:
        """Write out newly read system prompts, but never while a player waits for words."""
        if any(job.urgent for job in self._jobs):
            return
        for tokens in list(self._unsaved):
            if self._pool.known(tokens) == len(tokens):
                if state := self._pool.save(tokens):
                    self._files.store(tokens, state)
            elif any(job.system == tokens for job in self._jobs):
                continue
            self._unsaved.remove(tokens)


def _lane(job: Job) -> tuple[str, bool]:
    """Idle work is kept apart, so that it never displaces the conversation's own prompt."""
    return job.request.lane, job.request.priority == Priority.IDLE
