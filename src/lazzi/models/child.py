"""A helper process on private pipes, and what travels on them: one JSON object a line."""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from typing import IO, Any

from lazzi.errors import ModelError

Packet = dict[str, Any]

# A process group of its own keeps the terminal's Ctrl-C from reaching the helper.
if sys.platform == "win32":
    CREATION_FLAGS = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
    CREATION_FLAGS |= subprocess.BELOW_NORMAL_PRIORITY_CLASS
else:
    CREATION_FLAGS = 0


def spawn(module: str, defaults: dict[str, str]) -> "subprocess.Popen[bytes]":
    """Run `module`. `defaults` are environment variables, which the user's own override."""
    inherited = {name: value for name, value in os.environ.items() if not name.endswith("API_KEY")}
    try:
        return subprocess.Popen(
            # -P: a stray .py file in the game's folder must not shadow a library.
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={"OPENBLAS_NUM_THREADS": "1"} | defaults | inherited,
            process_group=None if sys.platform == "win32" else 0,
            creationflags=CREATION_FLAGS,
        )
    except OSError as error:
        raise ModelError(f"Could not start a worker process: {error}") from error


def attach() -> tuple[IO[bytes], IO[bytes]]:
    """Called first in the helper: its pipes from and to the game."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # With every core busy here, the game must still get one the moment it has work.
    if sys.platform != "win32":
        os.nice(5)
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Native code may print, and on Windows a DLL can hang on a stdin that is being read.
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    return pipes


def send(pipe: IO[bytes], packet: Packet) -> None:
    pipe.write(json.dumps(packet).encode("ascii") + b"\n")
    pipe.flush()


def receive(pipe: IO[bytes]) -> Iterator[Packet]:
    for line in pipe:
        # A process killed in mid-write leaves half a line.
        if line.endswith(b"\n"):
            yield json.loads(line)
