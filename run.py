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
OLDEST = (3, 11)


def main() -> None:
    if sys.version_info < OLDEST:
        sys.exit("Bunco Club needs Python 3.11 or later. Get it at https://www.python.org/.")
    arguments = sys.argv[1:]
    if not has_environment():
        make_environment()
    install("requirements.txt")
    if arguments[:1] == ["test"]:
        install("requirements-dev.txt")
        os.chdir(ROOT)
        become("-m", "pytest", *arguments[1:])
    else:
        become(str(ROOT / "manage.py"), *arguments)


def has_environment() -> bool:
    """Whoever made it. One that is half made, or whose Python has been upgraded, has no pip."""
    probe = [str(PYTHON), "-c", f"import pip, sys; sys.exit(sys.version_info < {OLDEST})"]
    return PYTHON.exists() and subprocess.call(probe, stderr=subprocess.DEVNULL) == 0


def make_environment() -> None:
    result = subprocess.run(
        [sys.executable, "-m", "venv", "--clear", str(VENV)], capture_output=True, check=False
    )
    if b"ensurepip" in result.stdout + result.stderr:
        sys.exit("This Python can't install packages yet. Run: sudo apt install python3-venv")
    if result.returncode:
        sys.exit(f"Can't make {VENV}: {last_line(result.stderr)}")


def install(name: str) -> None:
    wanted, stamp = (ROOT / name).read_text(), VENV / f"installed-{name}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Installing what Bunco Club needs. This takes a minute, once.", file=sys.stderr)
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--no-input"]
    result = subprocess.run(
        [*pip, "install", "-r", name], cwd=ROOT, capture_output=True, check=False
    )
    if result.returncode:
        sys.exit(f"Couldn't install. Is this computer online? {last_line(result.stderr)}")
    stamp.write_text(wanted)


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
