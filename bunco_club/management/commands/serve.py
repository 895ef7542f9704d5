from typing import Any

from django.core.management import BaseCommand, CommandParser

from bunco_club.server import address, static
from bunco_club.server.web import WebServer


class Command(BaseCommand):
    help = "Start the database, bring it up to date and serve the club."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, port: int, **options: Any) -> None:
        with address.listen(address.LOOPBACK, port) as listener:
            url = f"http://{address.LOOPBACK}:{listener.getsockname()[1]}"
            address.remember(url)
            static.collect()
            self.stdout.write(f"Bunco Club is at {url}/")
            self.stdout.flush()
            WebServer().run([listener])
