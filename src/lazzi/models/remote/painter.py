"""Pictures from a server that has OpenAI's /images/generations, or from YandexART."""

import base64
import os
import time
from typing import Any
from urllib.parse import quote

from lazzi.errors import ModelError
from lazzi.models.images import MEDIA_TYPES, media_type
from lazzi.models.remote.connection import Connection, describe

# Its own, so that one provider's key is never sent to another.
KEY_VARIABLE = "LAZZI_IMAGE_API_KEY"
DEFAULT_NAME = "gpt-image-1"
# The shortest limit of any provider, which is YandexART's.
LONGEST_PROMPT = 500
MOST_BYTES, PATIENCE, POLL = 8_000_000, 240, 2.0


class RemotePainter:
    def __init__(self, url: str, name: str | None) -> None:
        """A `name` like art://FOLDER/yandex-art/latest makes it YandexART."""
        if not url.lower().startswith(("http://", "https://")):
            raise ModelError("Give the image server's base URL, as in https://api.openai.com/v1.")
        self.name = name or DEFAULT_NAME
        self._connection = Connection(url, "image", KEY_VARIABLE)

    def paint(self, prompt: str, seed: int) -> bytes:
        ask = self._yandex if self.name.startswith("art://") else self._openai
        try:
            image = base64.b64decode(ask(prompt[:LONGEST_PROMPT], seed))
        except (ValueError, TypeError, AttributeError, LookupError):
            raise self._connection.error("sent no picture in base64.") from None
        if len(image) > MOST_BYTES or media_type(image) not in MEDIA_TYPES:
            raise self._connection.error("sent something that is no PNG, JPEG or WebP under 8 MB.")
        return image

    def close(self) -> None:
        self._connection.client.close()

    def _openai(self, prompt: str, _seed: int) -> Any:
        body = {"model": self.name, "prompt": prompt, "n": 1, "size": "1024x1024"}
        # These always send base64, and refuse to be asked for it. Others would send a link.
        if "gpt-image" not in self.name:
            body["response_format"] = "b64_json"
        return self._call("POST", "images/generations", json=body)["data"][0]["b64_json"]

    def _yandex(self, prompt: str, seed: int) -> Any:
        key = os.environ.get(KEY_VARIABLE, "").strip()
        # An IAM token begins so; anything else is an API key.
        scheme = "Bearer" if key.startswith("t1.") else "Api-Key"
        headers = {"Authorization": f"{scheme} {key}"} if key else {}
        # A seed of 0 would be a random one.
        options = {
            "seed": str(seed % 2**62 + 1),
            "aspectRatio": {"widthRatio": "1", "heightRatio": "1"},
        }
        body = {"modelUri": self.name, "messages": [{"text": prompt}], "generationOptions": options}
        path, end = "foundationModels/v1/imageGenerationAsync", time.monotonic() + PATIENCE
        operation = self._call("POST", path, json=body, headers=headers)
        path = f"operations/{quote(operation['id'], safe='')}"
        while not operation.get("done"):
            if time.monotonic() > end:
                raise self._connection.error(f"did not finish a picture in {PATIENCE} s.")
            time.sleep(POLL)
            operation = self._call("GET", path, headers=headers)
        return operation["response"]["image"]

    def _call(self, method: str, path: str, **more: Any) -> Any:
        connection = self._connection
        response = connection.ask(method, path, **more)
        # An operation may hold one before it is done.
        if (answer := response.json()).get("error"):
            raise connection.error(f"reported an error: {describe(answer)}")
        return answer
