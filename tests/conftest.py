"""Fixtures for tests that use the real server, with or without a browser."""

import os
import shutil
from contextlib import closing, suppress

import pytest
from django.conf import settings
from django.template import Template
from django.test import Client
from playwright.sync_api import Error as PlaywrightError
from playwright.sync_api import sync_playwright

from bunco_club.server import database
from tests.processes import Server, database_url
from tests.web_host import WebHost

PHONE = (360, 740)
WHOLE_CHROMIUM = ["chromium", "chromium-browser"]
BROWSER_OPTIONS = [
    # bunco.test stands for house Wi-Fi, which browsers trust less than localhost.
    "--host-resolver-rules=MAP bunco.test 127.0.0.1",
    "--no-proxy-server",
    "--enable-bfcache",
    # Drawing without a pretend graphics card saves a tenth of the work.
    "--disable-gpu",
    "--disable-software-rasterizer",
]
NO_BROWSER = "No browser found. Install Chrome or Chromium, or run: playwright install chromium"
REPORT_CSP = """document.addEventListener("securitypolicyviolation", (event) => {
    throw new Error(`The content security policy blocked ${event.violatedDirective}`);
})"""


def launch(chromium, programs):
    installed = filter(None, map(shutil.which, programs))
    for choice in [*({"executable_path": path} for path in installed), {"channel": "chrome"}, {}]:
        with suppress(PlaywrightError):
            return chromium.launch(
                args=BROWSER_OPTIONS, ignore_default_args=["--disable-back-forward-cache"], **choice
            )
    return (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_BROWSER)


@pytest.fixture(scope="session")
def chromium():
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop running in this thread, which makes Django wary.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium


@pytest.fixture(scope="session")
def browser(chromium):
    """Chromium without its windows and toolbars opens a page in a quarter of the time."""
    with launch(chromium, ["chromium-headless-shell", *WHOLE_CHROMIUM]) as browser:
        yield browser


@pytest.fixture(scope="session")
def whole_browser(chromium):
    """For a page that is given `permissions`, since only this one shows notifications."""
    with launch(chromium, WHOLE_CHROMIUM) as browser:
        yield browser


@pytest.fixture(scope="session")
def shared_secret_key(django_db_setup):
    """Servers on the test database sign with the same key as the tests."""
    database.secret_key()
    with database.connect() as connection:
        connection.execute("UPDATE bunco_secret SET key = %s", [settings.SECRET_KEY])


@pytest.fixture(scope="session")
def session_server(shared_secret_key, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with Server(
        folder, "serve", "--no-jobs", program="tests.quick_passwords", DATABASE_URL=database_url()
    ) as server:
        yield server


@pytest.fixture
def server(session_server, transactional_db):
    """The real server, on the test database. It runs no jobs: tests call those themselves."""
    already_logged = len(session_server.output)
    yield session_server
    print(session_server.output[already_logged:])  # noqa: T201 (pytest shows it on a failure)


@pytest.fixture
def web_host(server):
    with closing(WebHost(server)) as host:
        yield host


@pytest.fixture
def open_page(browser, server, request):
    """Open a page on a device of its own. Script errors and blocked content fail the test."""
    contexts, errors = [], []

    def open_page(member=None, size=PHONE, *, url=server.url, **options):
        viewport = {"width": size[0], "height": size[1]}
        # Or each `goto` of home would be an opening of the club, and show the kept schedule first.
        options.setdefault("service_workers", "block")
        hers = request.getfixturevalue("whole_browser") if "permissions" in options else browser
        context = hers.new_context(base_url=url, viewport=viewport, **options)
        contexts.append(context)
        context.set_default_timeout(15_000)
        context.add_init_script(REPORT_CSP)
        context.on("weberror", lambda event: errors.append(event.error.message))
        if member:
            client = Client()
            client.force_login(member, backend=settings.AUTHENTICATION_BACKENDS[-1])
            name = settings.SESSION_COOKIE_NAME
            context.add_cookies([{"name": name, "value": client.cookies[name].value, "url": url}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def no_template_contexts(monkeypatch):
    """The test client would otherwise copy the context of every template, thousands of times."""
    monkeypatch.setattr(Template, "_render", lambda self, context: self.nodelist.render(context))
