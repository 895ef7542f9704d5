"""What only a browser can measure: the weight of a page, and how soon a tap shows."""

import gzip
import shutil
from collections.abc import Iterable
from statistics import median

from playwright.sync_api import sync_playwright

from .person import Person

_WEIGHT = """() => performance.getEntriesByType("resource")
    .filter(({ name }) => /\\.(css|js)$/.test(name))
    .map(({ name, encodedBodySize }) => [name, encodedBodySize])"""
_STYLES = """() => [...document.querySelectorAll("style")].map((s) => s.textContent).join("")"""
# Milliseconds from the tap until the score has changed, or null if the next frame came first.
_TAP = """() => new Promise((resolve) => {
    const score = document.querySelector(".score"), was = score.textContent;
    const began = performance.now();
    document.querySelector("[data-kind=one]").click();
    const took = performance.now() - began;
    requestAnimationFrame(() => resolve(score.textContent === was ? null : took));
})"""


def report(person: Person, paths: Iterable[str], pad: str) -> None:
    url = f"http://127.0.0.1:{person.port}"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        context = browser.new_context(
            base_url=url, service_workers="block", extra_http_headers={"Accept-Encoding": "gzip"}
        )
        context.add_cookies(
            [{"name": n, "value": c.value, "url": url} for n, c in person.cookies.items()]
        )
        page = context.new_page()
        weights, files = {}, set()
        for path in paths:
            if "<html" in person.ask(path).text:
                page.goto(path)
                loaded = dict(page.evaluate(_WEIGHT))
                styles = gzip.compress(page.evaluate(_STYLES).encode())
                weights[path] = sum(loaded.values()) + len(styles)
                files |= set(loaded)
        kept = sum("immutable" in context.request.head(f).headers["cache-control"] for f in files)
        heaviest = max(weights, key=lambda path: weights[path])
        print(f"\nCSS and JavaScript, gzipped, over {len(weights)} pages (target 35 kB):")
        print(f"  lightest {min(weights.values()) / 1000:.1f} kB")
        print(f"  heaviest {weights[heaviest] / 1000:.1f} kB ({heaviest})")
        print(f"  {kept} of {len(files)} files are cached for good")
        page.goto(pad)
        context.set_offline(True)
        taps = [page.evaluate(_TAP) for _ in range(20)]
        shown = [ms for ms in taps if ms is not None]
        print(f"With no network, {len(shown)} of {len(taps)} taps showed by the next frame", end="")
        print(f" (median {median(shown):.1f} ms)." if shown else ".")
        browser.close()
