"""Take the manual's screenshots of the sample club, and save them beside this file.

    python docs/screenshots/take.py [FONT_FOLDER]

It needs the test tools and Chromium. On Linux, install the Roboto font (Debian's
fonts-roboto-unhinted) or name a folder that holds it.
"""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

HERE = Path(__file__).resolve().parent
MANAGE = [sys.executable, str(HERE.parent.parent / "manage.py")]
PHONE: ViewportSize = {"width": 360, "height": 740}
TABLET: ViewportSize = {"width": 1024, "height": 768}
# Roboto stands in for a phone's own fonts, for this browser only.
FONTS = """<fontconfig>
  <dir>{folder}</dir><cachedir>{cache}</cachedir>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <match>
    <edit name="family" mode="prepend_first" binding="strong"><string>Roboto</string></edit>
  </match>
</fontconfig>"""

SignIn = Callable[[str, ViewportSize], Page]


@contextmanager
def sample_club(browser: Browser, stage: str) -> Iterator[SignIn]:
    """Serve a throwaway club. Yields a function that signs a member in on a new device."""
    with TemporaryDirectory() as folder:
        # With none of a real club's settings, this can't reach its database or send its mail.
        ours = ("BUNCO_", "DATABASE_URL", "EMAIL_URL", "PORT")
        env = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
        env |= {"BUNCO_DATA_DIR": folder, "PYTHONUNBUFFERED": "1"}
        manage = partial(subprocess.check_output, env=env, text=True)
        manage([*MANAGE, "load_demo", "--stage", stage])
        serve = [*MANAGE, "serve", "--port", "0"]
        with subprocess.Popen(serve, env=env, text=True, stdout=subprocess.PIPE) as server:

            def sign_in(name: str, size: ViewportSize) -> Page:
                link = str(manage([*MANAGE, "signin_link", name]))
                page = browser.new_page(base_url=url, viewport=size, reduced_motion="reduce")
                page.goto(re.findall(r"/hello/\S+", link)[0])
                with page.expect_navigation():
                    tap(page, "Sign in as")
                return page

            try:
                assert server.stdout
                url = next(found[0] for line in server.stdout if (found := address(line)))
                yield sign_in
            finally:
                server.terminate()


def address(line: str) -> re.Match[str] | None:
    return re.search(r"http://127\.0\.0\.1:\d+", line)


def tap(page: Page, name: str, which: int = 0) -> None:
    page.get_by_role("button", name=name).nth(which).click()


def save(page: Page, name: str) -> None:
    page.screenshot(path=HERE / f"{name}.png")


def between_nights(sign_in: SignIn) -> None:
    regular = sign_in("Carol", PHONE)
    regular.goto("/schedule/")
    save(regular, "schedule")
    sub = sign_in("Angela", PHONE)
    sub.goto("/")
    save(sub, "sub")
    organizer = sign_in("Vonda", TABLET)
    organizer.goto("/money/")
    save(organizer, "money")


def game_night(sign_in: SignIn) -> None:
    hostess = sign_in("Gina", TABLET)
    hostess.goto("/tonight/")
    for table, team in enumerate([0, 1, 0]):
        hostess.locator(".table").nth(table).locator(".side").nth(team).click()
        if table == 1:
            expect(hostess.get_by_text("Waiting for: low table")).to_be_visible()
            save(hostess, "winners")
    expect(hostess.get_by_text("Who moves")).to_be_visible()
    save(hostess, "hostess")

    pad = sign_in("Dorothy", PHONE)
    pad.goto("/tonight/")
    for roll, team in [("+2", 0), ("Baby", 1), ("+1", 1), ("Baby", 0), ("+2", 1), ("Baby", 0)]:
        tap(pad, roll, team)
    expect(pad.locator(".score")).to_have_text(["12", "8"])
    save(pad, "pad")


def main() -> None:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch).resolve()
        fonts = Path(scratch, "fonts.conf")
        fonts.write_text(FONTS.format(folder=escape(str(folder)), cache=escape(scratch)))
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--no-proxy-server", "--disable-lcd-text"],
            env={**os.environ, "FONTCONFIG_FILE": str(fonts)},
        )
        for stage, take in [("before", between_nights), ("playing", game_night)]:
            with sample_club(browser, stage) as sign_in:
                take(sign_in)


if __name__ == "__main__":
    main()
