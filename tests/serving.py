"""Run `lazzi serve` and call it as a game would."""

import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

import httpx
import pytest
from httpx_sse import EventSource
from processes import LAZZI, Json

TOKEN = "the-games-token"


def need(program: str) -> str:
    """CI installs every program, so there a missing one is a failure."""
    if found := shutil.which(program):
        return found
    reason = f"{program} is not on the PATH; .ci/run shows how to install it"
    return pytest.fail(reason) if os.environ.get("LAZZI_TEST_ALL") else pytest.skip(reason)


def events(response: httpx.Response) -> Iterator[Json]:
    assert response.status_code == 200, response.read()
    return (event.json() for event in EventSource(response).iter_sse())


def words(found: list[Json]) -> list[str]:
    return [event["text"] for event in found if event["type"] == "sentence"]


def bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


class Server:
    def __init__(self, *arguments: object, model: str = "none", port: int = 0, **env: str) -> None:
        self._log = tempfile.TemporaryDirectory()
        command = [*LAZZI, "serve", "--json", "--port", port, "--model", model, *arguments]
        with (Path(self._log.name) / "log").open("wb") as log:
            self.process = subprocess.Popen(
                list(map(str, command)),
                stdout=subprocess.PIPE,
                stderr=log,
                env=os.environ | {"LAZZI_TOKEN": TOKEN} | env,
            )
        line = self.process.stdout.readline()
        assert line, self.log
        self.ready = json.loads(line)
        self.url = self.ready["url"]
        self.http = httpx.Client(
            base_url=self.url, headers=bearer(TOKEN), timeout=60, trust_env=False
        )

    @property
    def log(self) -> str:
        return (Path(self._log.name) / "log").read_text("utf-8")

    def start(self, id: str | None = None, **options: object) -> "Session":
        response = self.http.post("/sessions", json={"id": id, "seed": 1} | options)
        started = response.raise_for_status().json()
        return Session(self, started["id"], TOKEN, started["token"])

    def close(self) -> None:
        self.http.close()
        self.process.kill()
        self.process.communicate()
        log = self.log
        self._log.cleanup()
        assert "Traceback" not in log, log[log.index("Traceback") :][:5000]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Session:
    def __init__(self, server: Server, id: str, token: str, players_token: str) -> None:
        self.server, self.id, self.token, self.players_token = server, id, token, players_token
        self.path = f"/sessions/{id}"

    @property
    def player(self) -> "Session":
        return Session(self.server, self.id, self.players_token, self.players_token)

    def on(self, server: Server) -> "Session":
        return Session(server, self.id, self.token, self.players_token)

    def post(self, do: str, **body: object) -> httpx.Response:
        return self.server.http.post(f"{self.path}/{do}", json=body, headers=bearer(self.token))

    def get(self, what: str, **query: Any) -> httpx.Response:
        return self.server.http.get(f"{self.path}/{what}", params=query, headers=bearer(self.token))

    def open(self, do: str, **body: object) -> Any:
        """A stream to read as it comes."""
        path = f"{self.path}/{do}"
        return self.server.http.stream("POST", path, json=body, headers=bearer(self.token))

    def do(self, do: str, **body: object) -> list[Json]:
        response = self.post(do, **body)
        if response.status_code == 200 and "json" in response.headers["content-type"]:
            return [response.json()]
        return list(events(response))

    def turn(self, npc: str, move: str = "talk", **body: object) -> list[Json]:
        return self.do("turn", npc=npc, move=move, **body)

    @property
    def state(self) -> Json:
        return self.get("state").raise_for_status().json()

    @property
    def gold(self) -> int:
        return self.state["player"]["gold"]
