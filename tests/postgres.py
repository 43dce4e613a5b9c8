"""A real PostgreSQL in a temporary folder, on a free loopback port."""

import os
import secrets
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


class Postgres:
    def __init__(self) -> None:
        self.port, self.password = free_port(), secrets.token_hex(8)
        self._folder = Path(tempfile.mkdtemp(prefix="lazzi-postgres-"))
        # It refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(self._folder, self._user)
        (self._folder / "password").write_text(self.password)
        self._run(
            "initdb", "-U", "lazzi", "-E", "UTF8", "-A", "password", "--pwfile=password", "-N"
        )
        self.start()

    def start(self) -> None:
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "start", "-w", "-l", "log", "-o", options)

    def crash(self) -> None:
        """With no checkpoint, so that the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "-m", "immediate")

    def database(self) -> str:
        """The URL of a new, empty one."""
        base, name = (
            f"postgresql://lazzi:{self.password}@127.0.0.1:{self.port}",
            secrets.token_hex(4),
        )
        with psycopg.connect(f"{base}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE d{name}")
        return f"{base}/d{name}"

    def close(self) -> None:
        self.crash()
        shutil.rmtree(self._folder)

    def _run(self, *command: str) -> None:
        subprocess.run(
            [*command, "-D", "data"],
            cwd=self._folder,
            user=self._user,
            check=True,
            stdout=subprocess.DEVNULL,
        )
