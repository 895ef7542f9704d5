"""Where the server listens, and the address that people should open."""

import errno
import os
import socket

from django.conf import settings
from django.core.management import CommandError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


def listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port))
    except OverflowError as error:
        raise CommandError("The port must be a number up to 65535.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise CommandError(
                f"Port {port} is in use. Is Bunco Club already running? "
                f"If not, try --port {port + 1}."
            ) from error
        raise CommandError(
            f"Can't listen on port {port}: {os.strerror(error.errno or 0)}."
        ) from error


def remember(url: str) -> None:
    """Make `url` the base of links, here and in commands that are run from another terminal."""
    os.environ["BUNCO_SERVING_AT"] = url
    (settings.DATA_DIR / "address").write_text(url)


def recall() -> None:
    saved = settings.DATA_DIR / "address"
    os.environ["BUNCO_SERVING_AT"] = (
        saved.read_text() if saved.exists() else f"http://{LOOPBACK}:8000"
    )
