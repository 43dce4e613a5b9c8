"""A model on a server, as the game sees it."""

import re
import threading
from typing import Any
from weakref import WeakSet

import httpx

from lazzi.errors import ModelError
from lazzi.models.base import Reply, Request
from lazzi.models.remote.call import Call, Server
from lazzi.models.remote.connection import Connection
from lazzi.models.remote.dialect import Dialect

# Their templates open a reasoning block in the prompt, so a reply may begin inside one.
ALWAYS_REASONS = re.compile(r"\b(r1|qwq|thinking)\b", re.IGNORECASE)


class RemoteModel:
    # Even a server on this machine may relay to a paid one, and cannot put idle work aside.
    local = False

    def __init__(self, url: str, name: str | None, key: str | None = None) -> None:
        self._url, self._key = url, key
        self._name = name
        self._server: Server | None = None
        self._closed = False
        self._calls: WeakSet[Call] = WeakSet()
        self._loading = threading.Lock()

    def load(self) -> None:
        self._connect()

    def start(self, request: Request) -> Reply:
        call = Call(request, self._connect)
        self._calls.add(call)
        threading.Thread(target=call.run, daemon=True).start()
        return call.reply

    def warm(self, request: Request) -> None:
        """Servers cache prefixes by themselves, and asking ahead would be billed."""

    def close(self) -> None:
        self._closed = True
        for call in list(self._calls):
            call.reply.cancel()
        if self._server:
            self._server.connection.client.close()

    def _connect(self) -> Server:
        with self._loading:
            if self._closed:
                raise ModelError("The model has been closed.")
            if self._server is None:
                connection = Connection(self._url, key=self._key)
                try:
                    self._server = self._meet(connection)
                except ModelError:
                    connection.client.close()
                    raise
            return self._server

    def _meet(self, connection: Connection) -> Server:
        response = connection.send("GET", "models", timeout=10)
        # With a name given, a server need not list its models at all.
        if response.status_code == 401 or not (response.is_success or self._name):
            raise connection.refusal(response)
        owners = _owners(response)
        if not self._name and len(owners) != 1:
            offered = ", ".join(list(owners)[:8]) or "none that it lists"
            raise connection.error(f"needs a model name. It has: {offered}.")
        name = self._name or next(iter(owners))
        dialect = Dialect(self._url, name, owners.get(name, ""))
        return Server(connection, dialect, bool(ALWAYS_REASONS.search(name)))


def _owners(response: httpx.Response) -> dict[str, str]:
    try:
        models: Any = response.json()["data"]
        return {str(model["id"]): str(model.get("owned_by", "")) for model in models}
    except (ValueError, LookupError, TypeError):
        return {}
