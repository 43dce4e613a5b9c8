"""HTTP to one server, and its failures in words that are safe to show."""

import os
from typing import Any

import httpx

from lazzi.errors import ModelError

KEY_VARIABLE = "LAZZI_API_KEY"
ADVICE = {
    401: "Set {variable} to a valid key.",
    402: "The account is out of credit.",
    403: "Check that the key in {variable} may use this model.",
    404: "Check the model's name, and that the URL ends as the server expects (often /v1).",
    429: "The account is over its rate limit or out of credit.",
}


class Connection:
    def __init__(
        self, url: str, kind: str = "model", variable: str = KEY_VARIABLE, key: str | None = None
    ) -> None:
        """A `key`, even an empty one, is used in place of the environment's."""
        self._variable = variable = variable if key is None else "the key"
        self._key = (os.environ.get(variable, "") if key is None else key).strip()
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError(f"{variable} holds characters that no key has. Copy it again.")
        try:
            address = httpx.URL(url)
        except httpx.InvalidURL:
            address = httpx.URL()
        if not address.host or "%" in address.host or not 0 <= (address.port or 0) < 2**16:
            raise ModelError(f"The {kind} server's URL is not valid. Check it for typing slips.")
        # The rest of a URL can hold a password.
        self.name = f"The {kind} server at {address.netloc.decode()}"
        path = address.path.rstrip("/").removesuffix("/chat/completions")
        try:
            self.client = httpx.Client(
                base_url=address.copy_with(path=path, query=None),
                params=address.params,
                headers={"Authorization": f"Bearer {self._key}"} if self._key else {},
                timeout=httpx.Timeout(120, connect=5),
                # The caller limits the replies; past httpx's hundred they would wait unseen.
                limits=httpx.Limits(max_connections=None, max_keepalive_connections=100),
                # A proxy set for the internet cannot reach this machine's own servers.
                trust_env=address.host not in ("localhost", "127.0.0.1", "::1"),
            )
        except (ImportError, OSError, ValueError, httpx.InvalidURL):
            raise self.error(
                "cannot be reached with these settings. Check HTTPS_PROXY, ALL_PROXY and "
                "SSL_CERT_FILE."
            ) from None

    def send(self, method: str, path: str, **more: Any) -> httpx.Response:
        """Whatever the server answers."""
        try:
            return self.client.request(method, path, **more)
        except (httpx.HTTPError, RuntimeError) as error:  # The second if closed meanwhile.
            raise self.unreachable(error) from None

    def ask(self, method: str, path: str, **more: Any) -> httpx.Response:
        """Only a success."""
        response = self.send(method, path, **more)
        if not response.is_success:
            raise self.refusal(response)
        return response

    def error(self, what: str) -> ModelError:
        if self._key:
            what = what.replace(self._key, "[key]")
        printable = "".join(c if c.isprintable() else " " for c in what[:500])
        return ModelError(f"{self.name} {printable.strip()}")

    def refusal(self, response: httpx.Response) -> ModelError:
        status = response.status_code
        # Servers quote part of a wrong key back.
        detail = "" if status == 401 else complaint(response)
        advice = ADVICE.get(status, "").format(variable=self._variable)
        return self.error(" ".join(filter(None, [f"answered {status}.", advice, detail])))

    def unreachable(self, error: Exception) -> ModelError:
        if isinstance(error, httpx.ConnectError | httpx.ConnectTimeout):
            return self.error(f"could not be reached ({error}). Check that it is running.")
        return self.error(f"stopped answering ({type(error).__name__}).")


def complaint(response: httpx.Response) -> str:
    try:
        return describe(response.json())
    except ValueError:
        return response.text


def describe(problem: Any) -> str:
    """Servers put the message at any depth, and `error` may be an object or a string."""
    if isinstance(problem, dict):
        for key in ("error", "message", "detail"):
            if problem.get(key):
                return describe(problem[key])
    return str(problem)
