"""Run the program as its users do: in a process of its own."""

import os
import re
import signal
import subprocess
import sys
import time
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlsplit

from django.conf import settings

from bunco_club.server.postgres import EmbeddedPostgres

ROOT = Path(__file__).resolve().parent.parent


def database_url():
    return "postgres://{USER}:{PASSWORD}@{HOST}:{PORT}/{NAME}".format(
        **settings.DATABASES["default"]
    )


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "Waited too long"
        time.sleep(0.05)
    return result


def environment_for(data_dir, **settings):
    environment = os.environ | {"BUNCO_DATA_DIR": str(data_dir)} | settings
    environment.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # The browser fixture's, for tests only.
    return environment


def manage(data_dir, *arguments, **settings):
    """Run a command to its end. Keywords go into its environment."""
    return subprocess.run(
        [sys.executable, ROOT / "manage.py", *map(str, arguments)],
        env=environment_for(data_dir, **settings),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def fetch(url, data=None, **headers):
    """The status, headers and text of one request, with no redirect followed."""
    parts = urlsplit(url)
    with closing(HTTPConnection(parts.netloc, timeout=30)) as connection:
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        path = url.removeprefix(f"http://{parts.netloc}")
        connection.request("GET" if data is None else "POST", path, data, named)
        response = connection.getresponse()
        text = response.read().decode(errors="replace")
        return SimpleNamespace(status=response.status, headers=response.headers, text=text)


class Server:
    """`serve`, with its data in `folder`/data. Keywords in capitals go into its environment."""

    def __init__(self, folder, *arguments, program="manage", cwd=ROOT, **environment):
        self.command = [sys.executable, "-m", program, *(arguments or ["serve"])]
        self.data_dir = folder / "data"
        self.environment = environment_for(self.data_dir, **environment)
        self.log = folder / "server.log"
        self.cwd, self.port = cwd, 0

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def wifi_url(self):
        """The same server as the browser sees it on house Wi-Fi: not a secure context."""
        return f"http://bunco.test:{self.port}"

    @property
    def output(self):
        return self.log.read_text()

    @property
    def postgres(self):
        """The process of its embedded database, if that is running."""
        return EmbeddedPostgres(self.data_dir).process()

    def start(self):
        """Start it, on the same port as before if it has run already."""
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.cwd,
                env=self.environment,
                stdout=log,
                stderr=log,
            )
        self.port = int(wait_for(self._announced_port))
        return self

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(30)

    def _announced_port(self):
        assert self.process.poll() is None, self.output
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", self.output)
        return found and found[1]

    __enter__ = start

    def __exit__(self, *exception):
        self.stop()
        print(self.output)  # noqa: T201 (pytest shows it on a failure)
