"""An answer and a short night in WebKit, the engine of every browser on an iPhone or iPad."""

import os
import shutil
import subprocess
import time
from dataclasses import replace
from pathlib import Path

import pytest
from django.urls import reverse
from selenium.common.exceptions import WebDriverException
from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from games.models import Award
from games.rules.house import SHADY_CREEK
from games.tests.playing import game_of, record_of, use_rules
from members.signin.links import sign_in_link
from schedule.models import Seat

NO_WEBKIT = "No WebKit found. On Debian: apt install webkit2gtk-driver xvfb"
# A button that has only just appeared ignores taps.
SETTLES = 0.5


class Safari:
    def __init__(self, driver, url):
        self.driver, self.url = driver, url

    def wait(self, condition):
        patient = WebDriverWait(self.driver, 30, 0.1, [WebDriverException])
        return patient.until(lambda _: condition())

    def shown(self, xpath):
        return [e for e in self.driver.find_elements(By.XPATH, xpath) if e.is_displayed()]

    def tap(self, words, within=""):
        xpath = f'{within}//button[contains(normalize-space(), "{words}")]'
        self.wait(lambda: self.shown(xpath))
        time.sleep(SETTLES)
        self.wait(lambda: self.shown(xpath)[0].click() is None)

    def says(self, words):
        return words in self.driver.find_element(By.TAG_NAME, "body").text

    def sign_in(self, member):
        self.driver.get(self.url + reverse("open_link", args=[sign_in_link(member).token]))
        self.tap("Sign in as")
        self.wait(lambda: self.says("Schedule"))


@pytest.fixture
def safari(server, tmp_path):
    browser = next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser"), None)
    driver, screen = shutil.which("WebKitWebDriver"), shutil.which("Xvfb")
    if not (browser and driver and screen):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(NO_WEBKIT)
    options = WebKitGTKOptions()
    options.binary_location = str(browser)
    options.add_argument("--automation")
    arguments = [screen, "-displayfd", "1", "-screen", "0", "1280x1024x24", "-nolisten", "tcp"]
    with subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True) as display:
        try:
            hers = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(tmp_path)}
            service = WebKitGTKService(driver, env=os.environ | hers | {"no_proxy": "*"})
            with WebKitGTK(options, service) as webkit:
                webkit.set_window_size(1024, 900)
                yield Safari(webkit, server.url)
        finally:
            display.terminate()


def test_a_regular_says_that_she_cant_come(safari, night, dorothy):
    safari.sign_in(dorothy)
    safari.tap("I can’t come")
    safari.wait(night.seats.filter(regular=dorothy, answer=Seat.Answer.OUT).exists)


def test_a_regular_with_no_signal_finds_the_address(safari, web_host, night, dorothy):
    safari.url = web_host.url
    safari.sign_in(dorothy)
    is_kept = "return caches.match('/kept/').then((kept) => kept?.status === 200)"
    safari.wait(lambda: safari.driver.execute_script(is_kept))
    safari.driver.get(f"{safari.url}/club/no-longer-in-use/")
    safari.wait(lambda: safari.says("This link has expired"))
    web_host.become("no signal")
    safari.driver.get(safari.url)
    safari.wait(lambda: safari.says("can’t be reached") and safari.says("14 Alder Court"))
    web_host.become("up")
    safari.wait(lambda: safari.says("See who’s coming"))


def test_a_hostess_plays_a_short_night_to_its_winners(safari, night, club, regulars, gina):
    use_rules(replace(SHADY_CREEK, sets=1, numbers=(1, 2), dessert_after_set=0))
    night.date = club.today()
    night.save()
    safari.sign_in(gina)
    safari.driver.get(f"{safari.url}/tonight/")
    safari.tap("Draw seats")
    safari.tap("Start playing")
    safari.tap("Bunco")
    safari.tap("", within="//dialog")
    for round_ in (1, 2):
        for table in (1, 2, 3):
            safari.tap(" and ", within=f'(//section[contains(@class, "table")])[{table}]')
        if round_ == 1:
            safari.wait(lambda: safari.says("Set 1, round 2"))
            safari.wait(lambda: not safari.driver.find_elements("css selector", ".settling"))
    safari.tap("has them")
    while game_of(night).stage != "closed":
        version = game_of(night).version
        safari.wait(lambda: safari.says("Show the winners") or safari.says("Let the app roll"))
        safari.tap("Show the winners" if safari.says("Show the winners") else "Let the app roll")
        safari.wait(lambda version=version: game_of(night).version > version)
        time.sleep(SETTLES)
    record = record_of(night)
    assert [sum(record.values(m).values()) for m in ("wins", "losses", "bunco")] == [12, 12, 1]
    assert Award.objects.count() == 4
    safari.tap("Skip for everyone")
    safari.wait(lambda: safari.says("takes the fuzzy dice home"))
