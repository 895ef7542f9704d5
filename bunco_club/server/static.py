"""Static files: named by their contents, stripped of comments, compressed, and cached for good."""

import re
from functools import cached_property
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.apps import StaticFilesConfig
from django.core.files.base import ContentFile, File
from django.core.management import call_command
from django.http import HttpRequest, HttpResponse
from fasteners import InterProcessLock
from rjsmin import jsmin
from whitenoise.middleware import WhiteNoiseMiddleware
from whitenoise.storage import CompressedManifestStaticFilesStorage

# rjsmin would take the inside of such a literal for code.
NESTED_TEMPLATE = re.compile(rb"\$\{(?:[^{}`]|\{[^{}`]*\})*(?:\{[^{}`]*)?`")


def minified(script: bytes) -> bytes:
    return script if NESTED_TEMPLATE.search(script) else bytes(jsmin(script))


class StaticFiles(StaticFilesConfig):
    # We use none of htmx's extensions, and one has an import that the hashing trips over.
    ignore_patterns = [*StaticFilesConfig.ignore_patterns, "ext"]


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    support_js_module_import_aggregation = True
    max_post_process_passes = 12  # One for each module in the longest chain of imports.

    def _save(self, name: str, content: "File[bytes]") -> str:
        if name.endswith(".js") and ".min." not in name:
            content = ContentFile(minified(b"".join(content.chunks())))
        return str(super()._save(name, content))

    @cached_property
    def _urls(self) -> dict[str, str]:
        return {name: super(StaticStorage, self).url(name) for name in self.hashed_files}

    def url(self, name: str, force: bool = False) -> str:
        """Every page asks for several, so each is worked out once."""
        return self._urls.get(name) or str(super().url(name, force))

    def stored_name(self, name: str) -> str:
        # Only `serve` collects. Until then each file goes by its plain name.
        return str(super().stored_name(name)) if self.hashed_files else name


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    @staticmethod
    def serve(static_file: Any, request: HttpRequest) -> HttpResponse:
        """Send the file whole: all are small, and ASGI warns about a synchronous stream."""
        found = static_file.get_response(request.method, request.META)
        response = HttpResponse(found.file or b"", status=int(found.status))
        del response["Content-Type"]
        for name, value in found.headers:
            response[name] = value
        return response

    def add_files(self, root: str, prefix: str | None = None) -> None:
        if settings.STATIC_ROOT.exists() and not settings.DEBUG:
            super().add_files(root, prefix)


def collect() -> None:
    with InterProcessLock(settings.DATA_DIR / "static.lock"):
        call_command("collectstatic", interactive=False, verbosity=0)
