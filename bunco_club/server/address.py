"""Where the server listens, and the address that people should open."""

import errno
import os
import socket

import psutil
from django.conf import settings
from django.core.management import CommandError

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 8000


def listen(host: str, port: int) -> socket.socket:
    if not 0 <= port <= 65535:
        raise CommandError("The port must be a number up to 65535.")
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            advice = f"Is Bunco Club already running? If not, try --port {port + 1}."
            raise CommandError(f"Port {port} is in use. {advice}") from error
        reason = os.strerror(error.errno or 0)
        raise CommandError(f"Can't listen on port {port}: {reason}.") from error
    # Connections inherit this. Without it each response waits 40 ms between headers and body.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def on_wifi() -> str:
    """This computer's number on the house network."""
    status = psutil.net_if_stats()
    numbers = [
        address.address
        for name, addresses in psutil.net_if_addrs().items()
        if name in status and status[name].isup
        for address in addresses
        if address.family == socket.AF_INET and not address.ptp
    ]
    return likeliest_on_wifi(numbers)


def likeliest_on_wifi(numbers: list[str]) -> str:
    usable = [number for number in numbers if not number.startswith(("127.", "169.254."))]
    if not usable:
        raise CommandError("This computer isn't on a network. Join the Wi-Fi first.")
    # In a house, .1 is the router. If it is ours, that network is for our virtual machines.
    return min(usable, key=lambda n: (n.endswith(".1"), not n.startswith("192.168."), n))


def remember(url: str) -> None:
    """Make `url` the base of links, here and in commands that are run from another terminal."""
    os.environ["BUNCO_SERVING_AT"] = url
    (settings.DATA_DIR / "address").write_text(url)


def recall() -> None:
    saved = settings.DATA_DIR / "address"
    if saved.exists():
        os.environ["BUNCO_SERVING_AT"] = saved.read_text()
