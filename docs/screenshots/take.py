"""Take the manual's screenshots of the sample club, and save them beside this file.

    python docs/screenshots/take.py [FONT_FOLDER]

It needs the test tools and Chromium. On Linux, install the Roboto font (Debian's
fonts-roboto-unhinted) or name a folder that holds it.
"""

import io
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from xml.sax.saxutils import escape

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, expect, sync_playwright

HERE = Path(__file__).resolve().parent
DEMO = [sys.executable, "-u", str(HERE.parent.parent / "manage.py"), "demo", "--port", "0"]
PHONE: ViewportSize = {"width": 390, "height": 760}
TABLET: ViewportSize = {"width": 1024, "height": 768}
TV: ViewportSize = {"width": 1280, "height": 720}
# Roboto stands in for a phone's own fonts, for this browser only.
FONTS = """<fontconfig>
  <dir>{folder}</dir><cachedir>{cache}</cachedir>
  <include ignore_missing="yes">/etc/fonts/fonts.conf</include>
  <match>
    <edit name="family" mode="prepend_first" binding="strong"><string>Roboto</string></edit>
  </match>
</fontconfig>"""


@contextmanager
def chromium(font_folder: str | None) -> Iterator[Browser]:
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = Path(font_folder or scratch).resolve()
        fonts = Path(scratch, "fonts.conf")
        fonts.write_text(FONTS.format(folder=escape(str(folder)), cache=escape(scratch)))
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
            args=["--no-proxy-server", "--disable-lcd-text"],
            env={**os.environ, "FONTCONFIG_FILE": str(fonts)},
        )


@contextmanager
def sample_club() -> Iterator[list[str]]:
    """Yields the sign-in links of its organizer, tonight's hostess and a sub."""
    with subprocess.Popen(DEMO, text=True, stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            yield list(islice((line.strip() for line in server.stdout if "/hello/" in line), 3))
        finally:
            server.terminate()


def sign_in(browser: Browser, link: str, size: ViewportSize) -> Page:
    device = browser.new_context(
        base_url=link.partition("/hello/")[0],
        viewport=size,
        reduced_motion="reduce",
        service_workers="block",
    )
    page = device.new_page()
    page.goto(link)
    submit(page, "Sign in as")
    return page


def tap(page: Page, name: str | re.Pattern[str], which: int = 0) -> None:
    page.get_by_role("button", name=name).nth(which).click()


def submit(page: Page, name: str | re.Pattern[str]) -> None:
    with page.expect_navigation():
        tap(page, name)


def save(png: bytes, name: str) -> None:
    few_colors = Image.open(io.BytesIO(png)).convert("RGB").quantize(dither=Image.Dither.NONE)
    few_colors.save(HERE / f"{name}.png", optimize=True)


def play_a_round(hostess: Page) -> None:
    title = hostess.locator("h1").inner_text()
    for table, team in enumerate([0, 1, 0]):
        hostess.locator(".table").nth(table).locator(".side").nth(team).click()
    expect(hostess.locator("h1")).not_to_have_text(title)


def who_moves(hostess: Page) -> None:
    """Plays on until the emcee has something to say."""
    hostess.goto("/tonight/")
    expect(hostess.get_by_text("Who moves")).to_be_visible()
    while not hostess.locator("#caption").inner_text():
        with hostess.expect_response("**/news/") as news:
            play_a_round(hostess)
        if line := news.value.json().get("line"):
            expect(hostess.locator("#caption")).to_have_text(line)
    save(hostess.screenshot(), "hostess")


def races(hostess: Page) -> None:
    for table in (0, 2):
        hostess.locator(".table").nth(table).get_by_text("Bunco!").click()
        hostess.locator("dialog").get_by_role("button").first.click()
    tv = hostess.context.new_page()
    tv.set_viewport_size(TV)
    tv.goto(hostess.url.replace("/host/", "/tv/"))
    expect(tv.get_by_text("Most wins")).to_be_visible()
    save(tv.screenshot(), "tv")
    tv.close()


def score_pad(pad: Page) -> None:
    pad.goto("/tonight/")
    for roll, team in [("+2", 0), ("Baby", 1), ("+1", 1), ("Baby", 0), ("+2", 1), ("Baby", 0)]:
        tap(pad, roll, team)
    expect(pad.locator(".score")).to_have_text(["12", "8"])
    save(pad.screenshot(), "pad")
    pad.goto("about:blank")


def prizes(hostess: Page) -> None:
    night = hostess.url.removesuffix("host/")
    hostess.goto(f"{night}end/")
    submit(hostess, "End play")
    while not hostess.url.endswith("/winners/"):
        submit(hostess, re.compile("has them|Let the app roll|Show the winners"))
    save(hostess.request.get(f"{night}picture.png").body(), "night")
    hostess.goto(f"{night}basket/")
    while hostess.get_by_role("button", name="Hand over").count():
        submit(hostess, "Hand over")


def between_nights(organizer: Page) -> None:
    for name, path, size in [("home", "/", PHONE), ("money", "/money/", TABLET)]:
        organizer.set_viewport_size(size)
        organizer.goto(path)
        save(organizer.screenshot(), name)


def main() -> None:
    expect.set_options(timeout=30_000)
    with chromium(sys.argv[1] if sys.argv[1:] else None) as browser, sample_club() as links:
        organizer, hostess = sign_in(browser, links[0], PHONE), sign_in(browser, links[1], TABLET)
        who_moves(hostess)
        score_pad(organizer)
        races(hostess)
        prizes(hostess)
        between_nights(organizer)


if __name__ == "__main__":
    main()
