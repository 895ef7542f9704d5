from threading import Event
from typing import Any

from django.core.management.commands import runserver

from bunco_club.server import address
from bunco_club.server.web import WebServer


class Command(runserver.Command):
    help = "Serve with DEBUG on, reloading when the code changes."
    addr: str
    port: str
    server: WebServer | None = None

    def run(self, **options: Any) -> None:
        """The server has a thread of its own, which must end its streams before Python does."""
        self.stopped = Event()
        try:
            super().run(**options)
        finally:
            if self.server:
                self.server.should_exit = True
                self.stopped.wait(5)

    def inner_run(self, *args: Any, **options: Any) -> None:
        """Use the real server, since Django's own cannot stream to live screens."""
        self.check()
        with address.listen(self.addr, int(self.port)) as listener:
            url = f"http://{self.addr}:{listener.getsockname()[1]}"
            address.remember(url)
            self.stdout.write(f"Bunco Club is at {url}/")
            self.stdout.flush()
            self.server = WebServer(trusted_proxies=[])
            try:
                self.server.run([listener])
            finally:
                self.stopped.set()
