"""Listen, load, reload and stop."""

import gc
import logging
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack

import uvicorn
from fastapi import APIRouter
from watchfiles import watch

from lazzi.authoring.check import load_world
from lazzi.errors import CommandError, LazziError
from lazzi.game.means import Means
from lazzi.server.app import make_app
from lazzi.server.config import Config
from lazzi.server.guard import Http
from lazzi.server.house import House
from lazzi.server.observe import start_logging
from lazzi.store.database import Database
from lazzi.world.load import locate

log = logging.getLogger("lazzi")


def serve(
    config: Config,
    db: str | None,
    means: Means,
    routes: Callable[[House], APIRouter],
    ready: Callable[[str, list[str]], None],
    until: Callable[[], object] | None = None,
) -> None:
    """Serve until a signal comes or `until` returns. `ready` is given the URL and any notices."""
    with ExitStack() as opened:
        opened.callback(means.close)
        world, database = load_world(config.world), Database(db)
        opened.callback(database.close)
        house = House(config, world, database, means)
        opened.callback(house.close)
        listener = opened.enter_context(_listen(config))
        start_logging()
        settings = uvicorn.Config(
            make_app(house, routes(house)),
            lifespan="off",
            http=Http,
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            # Longer than a load balancer keeps one idle, or it would send into a closed one.
            timeout_keep_alive=75,
            # Replies under way get the time of one silence to end. A sidecar's player has left.
            timeout_graceful_shutdown=1 if until else round(means.deadline) + 1,
        )
        server, stopped = uvicorn.Server(settings), threading.Event()

        def stop(*_: object) -> None:
            server.should_exit = True

        def load() -> None:
            try:
                notices = house.load()
                # Put what has loaded out of the collector's sight, so that it never stalls a turn.
                gc.freeze()
                gc.set_threshold(20_000, 20, 100)
                ready(_url(config.host, listener.getsockname()[1]), notices)
            except BaseException:
                stop()
                raise

        # uvicorn raises the signal again when it has stopped, and the closing must still be done.
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, stop)
        threading.Thread(target=load, daemon=True).start()
        if until:
            threading.Thread(target=lambda: stop(until()), daemon=True).start()
        if config.reload:
            watcher = threading.Thread(target=_reload, args=(house, stopped))
            watcher.start()
            opened.callback(watcher.join)
            opened.callback(stopped.set)
        server.run([listener])


def _listen(config: Config) -> socket.socket:
    family = socket.AF_INET6 if ":" in config.host else socket.AF_INET
    try:
        listener = socket.create_server((config.host, config.port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        raise CommandError(
            f"Cannot listen on {config.host}, port {config.port}: {error}. Check --host, or give "
            "another --port; 0 picks a free one."
        ) from error
    # Connections inherit it. Without it a sentence could wait 40 ms behind the one before.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _url(host: str, port: int) -> str:
    host = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _reload(house: House, stopped: threading.Event) -> None:
    path = locate(house.config.world).resolve()
    # Editors save by replacing the file, which only its folder is told of.
    for _ in watch(
        path if path.is_dir() else path.parent,
        watch_filter=lambda _, name: name.lower().endswith((".yaml", ".yml")),
        recursive=path.is_dir(),
        stop_event=stopped,
    ):
        try:
            if house.reload():
                log.warning("The world was reloaded.")
        except LazziError as error:
            log.warning("The edited world has problems, so the last good one stays. %s", error)
