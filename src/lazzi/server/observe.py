"""Prometheus metrics, and logs as JSON lines."""

import json
import logging
import sys
from functools import cache
from typing import Any

import structlog
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from lazzi.server.house import House

BUCKETS = (0.002, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30)


class Metrics:
    def __init__(self, house: House) -> None:
        registry = self.registry = CollectorRegistry()
        ProcessCollector(registry=registry)

        def counter(name: str, about: str, label: str) -> Any:
            return cache(Counter(f"lazzi_{name}", about, [label], registry=registry).labels)

        requests = Histogram(
            "lazzi_request_seconds",
            "Until the answer began, which for a turn is its verdict.",
            ["route", "status"],
            registry=registry,
            buckets=BUCKETS,
        )
        self.requests = cache(requests.labels)
        self.verdicts = counter("verdicts", "Verdicts sent, repeats included.", "outcome")
        self.sentences = counter("sentences", "Sentences and actions sent.", "source")
        self.streams = Gauge("lazzi_streams", "Streams that wait for words.", registry=registry)
        seats = house.means.seats
        for name, about, read in (
            ("waiting", "Commands that wait for the database.", lambda: house.batcher.waiting),
            ("sessions", "Sessions in memory.", lambda: len(house.sessions)),
            ("replies", "Replies that the model is writing.", lambda: seats.taken),
            ("replies_shed", "Turns so far that found the model full.", lambda: seats.refused),
        ):
            Gauge(f"lazzi_{name}", about, registry=registry).set_function(read)


def start_logging() -> None:
    """To standard error, as ASCII, so that no text can forge a line or reach a terminal."""
    stamp: list[Any] = [structlog.processors.add_log_level, structlog.processors.TimeStamper("iso")]
    render = structlog.processors.JSONRenderer(json.dumps)
    structlog.configure(
        [*stamp, render],
        logger_factory=structlog.WriteLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(
        structlog.stdlib.ProcessorFormatter(
            foreign_pre_chain=[*stamp, structlog.processors.format_exc_info], processor=render
        )
    )
    logging.getLogger("lazzi").handlers.clear()
    logging.basicConfig(handlers=[handler], force=True)
