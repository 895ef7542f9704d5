"""Times a slow phone's first visit, its return and its taps, beside a bare page in the same run."""

import argparse
import shutil
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright

from .club import Club
from .pages import shape
from .person import Person

BARE = "/baseline/"
FIRST_VISIT, AGAIN = 1.3, 0.55
TIMES = 9
SCREEN = {"width": 360, "height": 740}
SIGNAL = {"latency": 150, "downloadThroughput": 200_000, "uploadThroughput": 94_000}
SLOWDOWN = 4
# Long enough for the browser to finish opening or closing a tab, which is no part of a visit.
SETTLE_MS = 350

# Paints are reported a little late, and a larger one may follow the first.
_PAINTS = """() => new Promise((resolve) => {
    const paints = [];
    new PerformanceObserver((more) => {
        paints.push(...more.getEntries().map(({ startTime }) => startTime));
        setTimeout(resolve, 150, paints);
    }).observe({ type: "largest-contentful-paint", buffered: true });
})"""
_IS_KEPT = """() => caches.match("/kept/").then((kept) => kept?.status === 200)"""
# Milliseconds until the button shows as pressed, or null if the next frame came first.
_TAP = """(button) => new Promise((resolve) => {
    const began = performance.now();
    button.click();
    const took = performance.now() - began;
    requestAnimationFrame(() => resolve(button.ariaPressed === "true" ? took : null));
})"""

Samples = dict[str, list[float]]


class Phone:
    """Chromium at 150 ms of latency, 1.6 Mbit/s and a quarter of the processor."""

    def __init__(self, page: Page) -> None:
        self.page, self.tools = page, page.context.new_cdp_session(page)
        self.tools.send("Network.enable")
        self.tools.send("Network.emulateNetworkConditions", {"offline": False, **SIGNAL})

    @contextmanager
    def slowed(self) -> Iterator[None]:
        """A slowed tab keeps a core busy even when idle, so only the one being timed is."""
        self.page.wait_for_timeout(SETTLE_MS)
        self.tools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
        yield
        self.tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})

    def open(self, path: str) -> list[float]:
        """When each paint came that was the largest so far."""
        with self.slowed():
            reply = self.page.goto(path)
            if not (reply and reply.ok):
                raise SystemExit(f"{path} did not open on the phone.")
            return list(self.page.evaluate(_PAINTS))

    def reopen(self, path: str, *, asleep: bool = False) -> float:
        """A browser stops a service worker after half a minute, and must then start it again."""
        self.page.goto("about:blank")
        if asleep:
            self.tools.send("ServiceWorker.enable")
            self.tools.send("ServiceWorker.stopAllWorkers")
        took = self.open(path)[0]  # The kept schedule has whose house in its first paint.
        self.page.wait_for_selector("#kept", state="detached")
        return took


@contextmanager
def new_phone(browser: Browser, person: Person) -> Iterator[Phone]:
    url = f"http://127.0.0.1:{person.port}"
    with browser.new_context(base_url=url, viewport=SCREEN, is_mobile=True) as context:  # type: ignore[arg-type]
        context.add_cookies(
            [{"name": n, "value": c.value, "url": url} for n, c in person.cookies.items()]
        )
        yield Phone(context.new_page())


def report(times: int = TIMES) -> None:
    with Club() as club, sync_playwright() as playwright:
        club.command("load_demo", "--years", "0")
        club.serve()
        vonda, dorothy, stranger = club.sign_in("Vonda"), club.sign_in("Dorothy"), Person(club.port)
        night = next(link for link in vonda.read("/schedule/").links if shape(link) == "/nights/N/")
        club_link = vonda.read(f"{night}mailed/club_link/all/").html
        vonda.post(f"{night}answer/", {"answer": "out"})
        first_visits = {
            "A bare page": (dorothy, BARE),
            "Home": (dorothy, "/"),
            "Schedule": (dorothy, "/schedule/"),
            "The club link": (stranger, club_link),
            "A sub’s link": (stranger, vonda.read(f"{night}mailed/sub_link/Angela/").html),
        }
        with playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser:
            first: Samples = defaultdict(list)
            for _ in range(times):
                for name, (person, path) in first_visits.items():
                    with new_phone(browser, person) as phone:
                        first[name].append(phone.open(path)[-1])
            _show("A phone’s first visit, to its largest paint", first, FIRST_VISIT)
            with new_phone(browser, dorothy) as phone, new_phone(browser, dorothy) as plain:
                again = _open_again(phone, plain, club_link, times)
                _show("Opening the club again, until whose house shows", again, AGAIN)
                _tap(phone, "/", "I can’t come")
            with new_phone(browser, vonda) as phone:
                _tap(phone, f"{night}dues/", "paid cash")


def _open_again(phone: Phone, plain: Phone, club_link: str, times: int) -> Samples:
    """`plain` has no worker. Through one, the bare page would escape the slow signal."""
    plain.open(BARE)
    phone.open("/")
    for _ in range(100):
        if phone.page.evaluate(_IS_KEPT):
            break
        phone.page.wait_for_timeout(100)
    samples: Samples = defaultdict(list)
    ways = {"Home": "/", "Schedule": "/schedule/", "The club link": club_link}
    for _ in range(times):
        samples["A bare page"].append(plain.reopen(BARE))
        for name, path in ways.items():
            samples[name].append(phone.reopen(path))
        samples["Home, with the worker to start"].append(phone.reopen("/", asleep=True))
    return samples


def _tap(phone: Phone, path: str, label: str) -> None:
    phone.reopen(path)
    with phone.slowed():
        took = phone.page.get_by_role("button", name=label).first.evaluate(_TAP)
    said = "missed the next frame  MISSED" if took is None else f"showed after {took:.0f} ms"
    print(f"“{label}” {said}{'' if took is None else ', by the next frame'}.")


def _show(title: str, samples: Samples, target: float) -> None:
    bare = median(samples.pop("A bare page"))
    print(f"\n{title} (target {target})\n  {'A bare page':34}{bare:6.0f} ms")
    for name, times in samples.items():
        ratio = median(times) / bare
        print(f"  {name:34}{median(times):6.0f} ms{ratio:7.2f}{'  MISSED' * (ratio > target)}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="python -m bench.phone", description=__doc__)
    parser.add_argument("--times", type=int, default=TIMES, help="visits to each page")
    report(parser.parse_args().times)
