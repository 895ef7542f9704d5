"""What happens in the club stays out of search engines, browser caches and logs."""

import logging
import re
from collections.abc import Callable

from django.core.exceptions import SuspiciousOperation
from django.http import HttpRequest, HttpResponse

from bunco_club.server.errors import is_outage

Handler = Callable[[HttpRequest], HttpResponse]

TOKEN_LENGTH = 22
# A link's token. Names in code that are as long are all in lower case.
TOKEN = re.compile(rf"(?<![\w-])(?=[a-z0-9_-]*[A-Z])[\w-]{{{TOKEN_LENGTH}}}(?![\w-])", re.ASCII)
LONG_WORD = re.compile(r"[\w-]{16,}", re.ASCII)


def keep_private(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "no-store")
        response["X-Robots-Tag"] = "noindex, nofollow, noarchive"
        return response

    return middleware


class LogFormatter(logging.Formatter):
    """Hides tokens, and gives one line where a traceback would add nothing."""

    def format(self, record: logging.LogRecord) -> str:
        text = f"{self.formatTime(record)} {record.levelname} {record.getMessage()}"
        if record.exc_info and (error := record.exc_info[1]):
            if is_outage(error):
                text += ": " + str(error).partition("\n")[0]
            elif not isinstance(error, SuspiciousOperation):
                text += "\n" + self.formatException(record.exc_info)
        if isinstance(request := getattr(record, "request", None), HttpRequest):
            for word in LONG_WORD.findall(request.get_full_path()):
                text = text.replace(word, "[hidden]")
        return TOKEN.sub("[hidden]", text)
