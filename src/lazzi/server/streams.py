"""Turns as server-sent events. Each is numbered, so that a dropped stream can be taken up again."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass

from fastapi import Response
from fastapi.sse import EventSourceResponse, format_sse_event
from pydantic_core import to_json

from lazzi.errors import LazziError
from lazzi.game.events import Event, Id, closing_events, cut_short, opening_events, sentence_event
from lazzi.game.turn import Turn
from lazzi.server.faults import told
from lazzi.server.observe import Metrics
from lazzi.server.player import shown
from lazzi.world.model import World


@dataclass(frozen=True, slots=True)
class Answer:
    """What a command came to: a turn or else an event, and then any barks."""

    world: World
    first: Turn | Event
    barks: Sequence[Turn]
    # The turn's id as it was sent, which may be a number.
    id: Id | None = None


@dataclass(frozen=True, slots=True)
class Reader:
    metrics: Metrics
    player: bool
    trace: bool
    # The number of the last event that has arrived already.
    seen: int

    async def respond(self, answer: Answer) -> Response:
        turns = [each for each in (answer.first, *answer.barks) if isinstance(each, Turn)]
        if turns and turns[0].decided:
            await asyncio.wrap_future(turns[0].decided)
        if all(turn.done for turn in turns):
            body = b"".join([frame async for frame in self._frames(answer)])
            return Response(body, media_type=EventSourceResponse.media_type)
        # nginx would hold the sentences back until the end.
        return EventSourceResponse(self._counted(answer), headers={"X-Accel-Buffering": "no"})

    async def _counted(self, answer: Answer) -> AsyncIterator[bytes]:
        with self.metrics.streams.track_inprogress():
            async for frame in self._frames(answer):
                yield frame

    async def _frames(self, answer: Answer) -> AsyncIterator[bytes]:
        number = 0
        async for event in self._events(answer):
            data = to_json(shown(answer.world, event) if self.player else event).decode()
            if event["type"] == "error":
                # Without its `done`, so that a client sends the turn again and gets the rest.
                yield format_sse_event(data_str=data)
                return
            number += 1
            if number > self.seen:
                yield format_sse_event(data_str=data, id=str(number))

    async def _events(self, answer: Answer) -> AsyncIterator[Event]:
        first, metrics = answer.first, self.metrics
        turns: list[tuple[Turn, Id]] = [(bark, bark.id) for bark in answer.barks]
        if isinstance(first, Turn):
            turns.insert(0, (first, first.id if answer.id is None else answer.id))
        else:
            yield first
        for turn, id in turns:
            metrics.verdicts(turn.verdict.outcome).inc()
            for event in opening_events(turn, id, bark=turn is not first, trace=self.trace):
                yield event
            try:
                async for segment in turn.stream():
                    metrics.sentences(segment.source).inc()
                    yield sentence_event(segment, id)
            except LazziError as error:
                yield cut_short(told(error, self.player), id)
            for event in closing_events(turn, id):
                yield event
