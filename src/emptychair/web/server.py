"""Finds a port, says where the page is, and serves it until stopped."""

import os
import secrets
import socket
import webbrowser
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

import uvicorn

from emptychair.core.errors import UserError
from emptychair.lab.forecaster import BackgroundForecaster
from emptychair.screens.site import Site
from emptychair.table.saves.home import home, open_past_damage, user_shelf
from emptychair.web.app import create_app
from emptychair.web.guard import LOOPBACK, Access
from emptychair.web.invitation import invite, lan_addresses
from emptychair.web.warm_up import warm_up

_PORTS_TRIED = 20
_TOKEN_BYTES = 16


def serve(port: int, *, open_browser: bool, lan: bool) -> None:
    store, news = open_past_damage()
    with closing(store), listen("0.0.0.0" if lan else LOOPBACK[0], port) as listener:
        for line in filter(None, (news, store.offer())):
            print(line)
        store.keep_backup()
        bound = listener.getsockname()[1]
        if port not in (0, bound):
            print(f"Port {port} is taken, so this is on port {bound}.")
        addresses = lan_addresses() if lan else {}
        access = Access((*LOOPBACK, *addresses), lan_token(home()) if lan else None)
        here, *elsewhere = (
            f"http://{host}:{bound}/" + (f"?token={access.token}" if lan else "")
            for host in (LOOPBACK[0], *addresses)
        )
        print(f"Empty Chair is at {here}")
        if lan:
            invite(dict(zip(elsewhere, addresses.values(), strict=True)))
        print("Games are saved as you play. Press Ctrl+C to stop.", flush=True)
        shelf = user_shelf()
        app = create_app(Site(store, shelf, BackgroundForecaster, news), access)
        config = uvicorn.Config(
            app,
            log_level="warning",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        if open_browser:
            _open_in_background(here)
        with suppress(KeyboardInterrupt):
            warm_up(shelf)
            uvicorn.Server(config).run([listener])


def listen(host: str, port: int) -> socket.socket:
    """The port asked for, or the next free one, so that a restart tends to land on the same."""
    for candidate in (*range(port, min(port + _PORTS_TRIED, 2**16)), 0):
        try:
            listener = socket.create_server((host, candidate))
        except PermissionError:
            if candidate == port and os.name != "nt":
                raise UserError(f"this account may not use port {port}; choose one above 1023") from None
        except OSError:
            continue
        else:
            # Without this, a reply sent in two parts waits for the browser's delayed acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise UserError("no port is free")


def lan_token(folder: Path) -> str:
    """Kept between runs, so that phones carry on after a restart."""
    path = folder / "lan-token"
    try:
        path.touch(mode=0o600)
        token = path.read_text(encoding="ascii", errors="replace").strip()
        if len(token) < 2 * _TOKEN_BYTES or not token.isalnum():
            token = secrets.token_hex(_TOKEN_BYTES)
            path.write_text(token, encoding="ascii")
    except OSError as error:
        raise UserError(f"cannot keep the token in {path}: {error.strerror}") from None
    return token


def _open_in_background(link: str) -> None:
    """A text-mode browser blocks until it is closed, and would wait for ever for the server."""
    Thread(target=webbrowser.open, args=(link,), daemon=True).start()
