"""A load generator light enough to share two cores with the server that it measures."""

import asyncio
import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import urlsplit

import httptools


def request(path: str, token: str, body: object) -> bytes:
    data = json.dumps(body).encode()
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {token}\r\n"
    return (
        f"{head}Content-Type: application/json\r\nContent-Length: {len(data)}\r\n\r\n".encode()
        + data
    )


class Connection(asyncio.Protocol):
    @classmethod
    async def to(cls, url: str) -> "Connection":
        address, loop = urlsplit(url), asyncio.get_running_loop()
        return (await loop.create_connection(cls, address.hostname, address.port))[1]

    def connection_made(self, transport):
        self.transport, self._parser = transport, httptools.HttpResponseParser(self)

    def data_received(self, data):
        self._parser.feed_data(data)

    def on_body(self, body):
        self.first = self.first or time.perf_counter()
        self.body += body

    def on_message_complete(self):
        self._answered.set_result(self._parser.get_status_code())

    async def send(self, data: bytes, expect: bytes) -> float:
        """Seconds to the end of the answer, which must hold `expect`."""
        self._answered, self.body, self.first = asyncio.get_running_loop().create_future(), b"", 0
        self.began = time.perf_counter()
        self.transport.write(data)
        status = await self._answered
        assert status == 200 and expect in self.body, self.body
        return time.perf_counter() - self.began


@dataclass
class Timings:
    times: list[float]
    seconds: float = 0

    def ms(self, share: float) -> float:
        return sorted(self.times)[int(share * (len(self.times) - 1))] * 1000

    def __str__(self) -> str:
        rate = f"{len(self.times) / self.seconds:,.0f}/s, " if self.seconds else ""
        return f"{rate}p50 {self.ms(0.5):.2f} ms, p99 {self.ms(0.99):.2f} ms"


async def press(
    urls: list[str], make: Callable[[], bytes], expect: bytes, connections: int, seconds: float
) -> Timings:
    """Each connection sends its next request as soon as the last is answered in full."""
    times, began = [], time.perf_counter()

    async def one(url: str) -> None:
        connection = await Connection.to(url)
        while time.perf_counter() - began < seconds:
            times.append(await connection.send(make(), expect))
        connection.transport.close()

    await asyncio.gather(*(one(urls[n % len(urls)]) for n in range(connections)))
    return Timings(times, time.perf_counter() - began)
