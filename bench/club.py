"""An installation with a server and a Postgres of its own, which end when the run does."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

import psutil
from aiosmtpd.controller import Controller
from aiosmtpd.handlers import Sink

from .person import Person

ROOT = Path(__file__).resolve().parent.parent
NOT_PASSED_ON = ("DATABASE_URL", "EMAIL_URL", "BUNCO_SITE_URL", "PORT")


class Club(ExitStack):
    def __init__(self) -> None:
        super().__init__()
        self.folder = self.enter_context(tempfile.TemporaryDirectory(prefix="bunco-bench-"))
        kept = {name: value for name, value in os.environ.items() if name not in NOT_PASSED_ON}
        self.environment = kept | {"BUNCO_DATA_DIR": self.folder}
        self.server = self.enter_context(ExitStack())
        self.port = self.pid = 0

    @contextmanager
    def _running(self, *arguments: str) -> Iterator[tuple[subprocess.Popen[str], IO[str]]]:
        # It stops its Postgres when asked once. A kill, or Ctrl-C as well, would cut that short.
        with subprocess.Popen(
            [sys.executable, *arguments],
            cwd=ROOT,
            env=self.environment,
            stdout=subprocess.PIPE,
            text=True,
            start_new_session=True,
        ) as process:
            try:
                assert process.stdout
                yield process, process.stdout
            finally:
                process.terminate()
                process.wait()

    def load(self, name: str, keep: Path | None) -> None:
        if keep and (keep / name).exists():
            shutil.copytree(keep / name, self.folder, dirs_exist_ok=True)
            return
        self.command("load", name)
        if keep:
            shutil.copytree(self.folder, keep / name)

    def command(self, *arguments: str) -> str:
        with self._running("-m", "bench.server", *arguments) as (process, output):
            printed = output.read()
            if process.wait():
                raise SystemExit(f"{arguments[0]} failed.")
        return printed

    def serve(self) -> None:
        line = ["-m", "bench.server", "serve", "--port", str(self.port), "--no-jobs"]
        process, self.output = self.server.enter_context(self._running(*line))
        self.pid, self.port = process.pid, int(self.printed(r":(\d+)/"))

    def printed(self, pattern: str) -> str:
        for line in self.output:
            if found := re.search(pattern, line):
                return found[1]
        raise SystemExit("The server stopped.")

    def serve_online(self) -> None:
        """Start again as a club with a web address and email, which some pages need."""
        self.server.close()
        # Only test messages are sent, since no jobs run, and the address is only printed.
        with socket.create_server(("127.0.0.1", 0)) as probe:
            mail = Controller(Sink(), hostname="127.0.0.1", port=probe.getsockname()[1])
        mail.start()
        self.callback(mail.stop)
        self.environment["EMAIL_URL"] = f"smtp://127.0.0.1:{mail.port}"
        self.environment["BUNCO_SITE_URL"] = "http://bunco.invalid"
        self.serve()

    def sign_in(self, name: str) -> Person:
        person = Person(self.port)
        person.press(person.read(re.findall(r"/hello/\S+", self.command("signin_link", name))[0]))
        return person

    @property
    def megabytes(self) -> float:
        return psutil.Process(self.pid).memory_info().rss / 1e6
