"""Keeps the server small where the C library is glibc, which otherwise holds on to freed memory.

Django gives each request a thread, and glibc gives each thread a heap that never shrinks. With the
GIL only one runs at a time, so one heap serves as well. Left to itself, glibc also keeps room in
each heap for the largest block that it has seen, and a picture is 10 MB.
"""

import ctypes
import platform
from collections.abc import Iterator
from contextlib import contextmanager

from .repeat import every

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8  # From malloc.h.
LARGE = 2**20
SECONDS = 5


@contextmanager
def given_back() -> Iterator[None]:
    if platform.libc_ver()[0] != "glibc":
        yield
        return
    libc = ctypes.CDLL(None)
    libc.mallopt(M_ARENA_MAX, 1)
    libc.mallopt(M_MMAP_THRESHOLD, LARGE)
    libc.mallopt(M_TRIM_THRESHOLD, LARGE)
    with every(SECONDS, lambda: libc.malloc_trim(0)):
        yield
