"""Folders and files that only their owner can read."""

import os
import stat
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import psutil
from django.core.management import CommandError

# For a folder inside the data folder. On Windows it must inherit what that one allows.
INNER_MODE = 0o777 if sys.platform == "win32" else 0o700


def make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    if sys.platform == "win32":
        # After "Run as administrator" its owner is the Administrators group. Postgres leaves
        # that group as it starts, and she is not in it on an ordinary day, so name her too.
        grant = f"{psutil.Process().username()}:(OI)(CI)F"
        subprocess.run(["icacls", folder, "/grant", grant], capture_output=True, check=False)


@contextmanager
def replacing(path: Path, *, keep_old_as: Path | None = None) -> Iterator[IO[bytes]]:
    """A file to write, which takes the place of `path` only once it is whole and on the disk."""
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".bunco-", suffix=".partial")
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if keep_old_as:
            path.rename(keep_old_as)
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)


def make_data_folder(folder: Path) -> None:
    if folder.is_file():
        raise CommandError(f"BUNCO_DATA_DIR must be a folder, and {folder} is a file.")
    make_private(folder)
    # One that others may write to, such as /tmp, is not ours to lock.
    if folder.stat().st_mode & stat.S_ISVTX:
        raise CommandError(f"{folder} is shared with other users. Choose a folder inside it.")
    folder.chmod(0o700)
