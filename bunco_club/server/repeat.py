"""Repeat a task in the background."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

logger = logging.getLogger(__name__)


@contextmanager
def every(seconds: float, task: Callable[[], None]) -> Iterator[None]:
    """Run `task` now and then at intervals, until the block ends. A failure is only logged."""
    stopping = threading.Event()

    def loop() -> None:
        while not stopping.is_set():
            try:
                task()
            except Exception:
                logger.exception("A background task failed, and will be tried again")
            stopping.wait(seconds)

    thread = threading.Thread(target=loop, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopping.set()
        thread.join(timeout=10)  # A silent mail server must not hold up Ctrl-C.
