#!/usr/bin/env python3
"""Start Bunco Club, first installing what it needs into .venv. Uses the standard library only.

python3 run.py            serve the club
python3 run.py demo       try a sample club
python3 run.py test       run the tests
python3 run.py help       list every command
"""

import contextlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (any Python may be asked to run this file)
        sys.exit("Bunco Club needs Python 3.11 or later. Get it at https://www.python.org/.")
    arguments = sys.argv[1:]
    make_environment()
    install("requirements.txt")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        become("-m", "pytest", *arguments[1:])
    else:
        become(str(ROOT / "manage.py"), *arguments)


def make_environment() -> None:
    made_with = f"{sys.version_info[0]}.{sys.version_info[1]}"
    if PYTHON.exists() and is_recorded("python", made_with):
        return
    result = subprocess.run(
        [sys.executable, "-m", "venv", "--clear", str(VENV)], capture_output=True, check=False
    )
    if b"ensurepip" in result.stdout + result.stderr:
        sys.exit("This Python can't install packages yet. Run: sudo apt install python3-venv")
    if result.returncode:
        sys.exit(f"Can't make {VENV}: {last_line(result.stderr)}")
    record("python", made_with)


def install(name: str) -> None:
    wanted = (ROOT / name).read_text()
    if is_recorded(name, wanted):
        return
    print("Installing what Bunco Club needs. This takes a minute, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--no-input"]
    result = subprocess.run(
        [*pip, "install", "-r", name], cwd=ROOT, capture_output=True, check=False
    )
    if result.returncode:
        sys.exit(f"Couldn't install. Is this computer online? {last_line(result.stderr)}")
    record(name, wanted)


def is_recorded(name: str, text: str) -> bool:
    stamp = VENV / f"installed-{name}"
    return stamp.exists() and stamp.read_text() == text


def record(name: str, text: str) -> None:
    (VENV / f"installed-{name}").write_text(text)


def last_line(output: bytes) -> str:
    return output.decode(errors="replace").strip().rpartition("\n")[2]


def become(*arguments: str) -> None:
    """Hand over to the environment's Python, which then gets Ctrl-C and sets the exit status."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    process = subprocess.Popen(command)
    while process.poll() is None:
        with contextlib.suppress(KeyboardInterrupt):
            process.wait()
    sys.exit(process.returncode)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
