"""Arguments that several commands share."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from lazzi.errors import CommandError

World = Annotated[str, Argument(help="A YAML file, a folder of them, or a bundled world's name.")]
Model = Annotated[str, Option(help="A hub id, a GGUF file, a server's base URL, or none.")]
ModelName = Annotated[str | None, Option(help="Which of a server's models to use.")]
Db = Annotated[
    str | None,
    Option(help="A SQLite file or a PostgreSQL URL. By default, a file in your data folder."),
]
Locale = Annotated[str | None, Option(help="One of the world's languages. By default, its first.")]
Threads = Annotated[int | None, Option(min=1, max=256, help="Cores that a local model may use.")]
Json = Annotated[bool, Option("--json", help="Write JSON Lines and nothing else.")]
Deadline = Annotated[
    float | None,
    Option(help="Seconds of silence before an authored line: 10, or 60 for a game master."),
]
Rehearse = Annotated[
    bool | None, Option(help="Write openers in idle time. By default only on a local model.")
]
Voice = Annotated[bool, Option("--voice", help="Speak the lines aloud.")]
VoiceUrl = Annotated[str | None, Option(help="A speech server, in place of Piper.")]
VoiceModel = Annotated[str | None, Option(help="Which of its models to use.")]
Embedder = Annotated[
    str | None, Option(help="A hub id or folder, to find memories by meaning; or none.")
]
Prices = Annotated[str | None, Option(help="A YAML table of prices, caps and token packs.")]
Images = Annotated[str | None, Option(help="An image server's base URL, for portraits.")]
ImageModel = Annotated[str | None, Option(help="Which of its models to use.")]


def chosen_voice(voice: bool, url: str | None) -> str | None:
    """What --voice and --voice-url come to. A server needs no --voice beside it."""
    return url or ("piper" if voice else None)


def read_at_most(file: Path, limit: int) -> bytes:
    """One byte more if it is longer, so that whoever reads it can refuse it."""
    try:
        with file.open("rb") as stream:
            return stream.read(limit + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file}: {error.strerror}. Check the path.") from None
