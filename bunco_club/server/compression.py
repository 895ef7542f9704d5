"""Gzips pages, in such a way that their size gives no secret away.

Someone who can put a guess into a page beside a secret, and watch the page's size, learns the
secret a letter at a time (BREACH). Django's GZipMiddleware only blurs the size, and it would also
compress the streams, and the same stylesheets again for every page. Here:

- What a request chose is never compressed: the page that answers a form, a query string or a wrong
  address goes as it is, apart from its stylesheets.
- Nor is a link's token, since text that someone stored earlier could be a guess at it.
- Django masks the CSRF token afresh for each page, and the size is blurred as Django blurs it.
"""

import re
import secrets
import struct
import zlib
from collections.abc import Iterator
from functools import lru_cache

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import CSRF_TOKEN_LENGTH
from django.middleware.gzip import GZipMiddleware, re_accepts_gzip
from django.utils.cache import patch_vary_headers

from bunco_club.server.privacy import TOKEN_LENGTH, Handler
from bunco_club.server.styles import around_styles, is_html

WORTH_IT = 1000
QUICK, BEST, AS_IT_IS = 1, 9, 0
# With each letter of a token's alphabet made an "a", finding one is a search for plain text.
AS_A = bytes(ord("a") if re.match(rb"[\w-]", bytes([byte])) else 0 for byte in range(256))
LONG_RUN = re.compile(b"a" * TOKEN_LENGTH + b"a*")
GZIP_WITH_A_NAME = b"\x1f\x8b\x08\x08\0\0\0\0\0\xff"
LAST_BLOCK = b"\x03\0"


def compress_pages(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not is_html(response) or len(response.content) < WORTH_IT:
            return response
        patch_vary_headers(response, ["Accept-Encoding"])
        if re_accepts_gzip.search(request.META.get("HTTP_ACCEPT_ENCODING", "")):
            chose = request.method != "GET" or request.META.get("QUERY_STRING")
            level = AS_IT_IS if chose or response.status_code != 200 else QUICK
            response.content = _gzip(response.content, level)
            response["Content-Encoding"] = "gzip"
            response["Content-Length"] = len(response.content)
        return response

    return middleware


def _gzip(page: bytes, level: int) -> bytes:
    """One gzip member (RFC 1952), of pieces that are deflated with no knowledge of each other."""
    before, styles, after = around_styles(page)
    name = b"a" * secrets.randbelow(GZipMiddleware.max_random_bytes) + b"\0"
    pieces = [*_apart(before, level), _deflated_styles(styles), *_apart(after, level)]
    trailer = struct.pack("<II", zlib.crc32(page), len(page))
    return b"".join([GZIP_WITH_A_NAME, name, *pieces, LAST_BLOCK, trailer])


def _apart(text: bytes, level: int) -> Iterator[bytes]:
    done = 0
    for run in LONG_RUN.finditer(text.translate(AS_A)):
        if len(run[0]) != CSRF_TOKEN_LENGTH:
            yield _deflate(text[done : run.start()], level)
            yield _deflate(text[run.start() : (done := run.end())], AS_IT_IS)
    yield _deflate(text[done:], level)


@lru_cache(maxsize=64)
def _deflated_styles(styles: bytes) -> bytes:
    return _deflate(styles, BEST)


def _deflate(text: bytes, level: int) -> bytes:
    deflater = zlib.compressobj(level, wbits=-zlib.MAX_WBITS)
    return deflater.compress(text) + deflater.flush(zlib.Z_SYNC_FLUSH)
