"""The browser page's files, and the one-time code that `--open` signs it in with."""

from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter, Depends, Response

from lazzi.server.manage import game_only

FOLDER = Path(__file__).parent.parent / "web"
# Not `mimetypes`, which on Windows asks the registry and may call a script plain text.
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' blob:; media-src blob:; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
HEADERS = {"Content-Security-Policy": POLICY, "Referrer-Policy": "no-referrer"}
FILES = {
    f"/web/{file.relative_to(FOLDER).as_posix()}": file
    for file in FOLDER.rglob("*")
    if file.suffix in TYPES
} | {"/": FOLDER / "index.html"}


@dataclass(frozen=True, slots=True)
class Entered:
    token: str


def page_file(path: str) -> Response:
    return Response(FILES[path].read_bytes(), 200, HEADERS, TYPES[FILES[path].suffix])


def entering(token: str) -> APIRouter:
    router = APIRouter(tags=["game"], dependencies=[Depends(game_only)])

    @router.post("/enter")
    async def enter() -> Entered:
        """Trade the code in the link that `--open` opens, sent as the token, for the game's."""
        return Entered(token)

    return router
