"""The web server."""

import gc
import socket
import sys
from importlib import import_module

import uvicorn
from django.conf import settings

from bunco_club.server import database, memory
from bunco_club.server.repeat import every
from games.live.hub import close_streams

WINDOWS = sys.platform == "win32"


class WebServer(uvicorn.Server):
    def __init__(self, *, trusted_proxies: list[str]) -> None:
        super().__init__(
            uvicorn.Config(
                "bunco_club.asgi:application",
                # Windows' default loop stops listening when a phone drops (cpython issue 93821).
                loop="asyncio:SelectorEventLoop",
                # There, this loop fails at 512 sockets, so idle ones are also closed sooner.
                limit_concurrency=450 if WINDOWS else None,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,  # Paths hold sign-in tokens.
                server_header=False,
                proxy_headers=bool(trusted_proxies),
                forwarded_allow_ips=trusted_proxies,
                # Longer than a proxy keeps an idle connection, so it never reuses a closed one.
                timeout_keep_alive=5 if WINDOWS else 130,
                timeout_graceful_shutdown=3,
            )
        )

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        with memory.given_back(), every(1, database.drop_dead_connections):
            super().run(sockets)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        import_module(settings.ROOT_URLCONF)
        # Or each full collection would walk all the code, and stop a tap for some 70 ms.
        gc.collect()
        gc.freeze()
        await super().startup(sockets)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        close_streams()  # They never end by themselves, and uvicorn would wait for them.
        await super().shutdown(sockets)
