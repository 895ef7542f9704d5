"""The web server."""

import socket

import uvicorn


class WebServer(uvicorn.Server):
    def __init__(self) -> None:
        super().__init__(
            uvicorn.Config(
                "bunco_club.asgi:application",
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,  # Paths hold sign-in tokens.
                server_header=False,
                timeout_graceful_shutdown=3,
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
