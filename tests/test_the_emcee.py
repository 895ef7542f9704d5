"""The emcee in a browser, whose speech is stood in for, since a test can't listen."""

import re
from dataclasses import replace

from playwright.sync_api import expect

from games.keys import key_path
from games.rules.house import SHADY_CREEK
from games.tests.playing import (
    bunco,
    finish,
    on_paper,
    play_rounds,
    screen,
    send,
    sheet_of,
    start,
    start_on_paper,
    tables,
    use_rules,
)

from .screens import TABLET, button

# For a round's call to have been spoken, if it was going to be.
LONG_ENOUGH_MS = 2000
# And a Bunco's line.
ROLL_TOLD_MS = 5000
SPEECH = """
window.heard = { words: [], voices: [], speaking: false, tones: [] };
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
const voices = [
    { name: "In the cloud", lang: "en-US", localService: false, default: true },
    { name: "French", lang: "fr-FR", localService: true },
    { name: "On the device", lang: "en-US", localService: true },
].slice(0, %d);
speechSynthesis.getVoices = () => voices;
speechSynthesis.cancel = () => void (heard.speaking = false);
speechSynthesis.speak = ({ text, voice }) => {
    heard.voices.push(voice?.name);
    if (text) heard.speaking = heard.words.push(text) > 0;
};
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (at) {
    heard.tones.push(this.type);
    start.call(this, at);
};
navigator.canShare = () => true;
navigator.share = async ({ files: [file] }) => (heard.shared = [file.type, file.size > 0]);
"""


def listening(page, path, voices=3):
    page.add_init_script(SPEECH % voices)
    page.goto(path)
    expect(page.locator("h1").first).to_have_text("Set 1, round 1")
    return page


def said(page, count):
    """Waits until it has spoken so often, and returns the last."""
    for _ in range(300):
        if len(words := page.evaluate("heard.words")) >= count:
            break
        page.wait_for_timeout(50)
    assert len(words) == count, words
    return words[-1]


def test_one_screen_announces_in_its_own_voice_until_hushed(open_page, night, regulars, gina):
    vonda, _, dorothy, *_ = regulars
    start(night, regulars, gina)
    host = listening(open_page(gina, TABLET), f"/nights/{night.pk}/host/")
    tv = listening(open_page(size=(1920, 1080)), key_path(night, "tv"))
    button(host, "Out loud").click()
    assert "Hello" in said(host, 1)
    expect(button(tv, "Hush")).to_be_visible()

    # The undone Bunco has had its turn by the time that the next is told.
    bunco(night, vonda)
    expect(host.locator("#cheer")).to_contain_text("Vonda")
    send(night, tables(night)[0], "undo", room=True, tap=screen(night)["buncos"][0]["id"])
    bunco(night, dorothy)
    line = said(host, 2)
    assert ("Dorothy" in line, "Vonda" in line) == (True, False)
    expect(host.locator("#caption")).to_have_text(line)
    assert set(host.evaluate("heard.tones")) == {"triangle"}
    send(night, tables(night)[0], "undo", room=True, tap=screen(night)["buncos"][0]["id"])
    expect(host.locator("#caption")).to_be_empty()
    assert not host.evaluate("heard.speaking")

    play_rounds(night, 1)
    assert said(host, 3).endswith("Rolling for twos. ")
    assert set(host.evaluate("heard.voices")) == {"On the device"}

    # Neither a lost signal nor a reload brings back what it missed, or what it had said.
    host.context.set_offline(True)
    expect(host.get_by_text("No signal")).to_be_visible()
    play_rounds(night, 1)
    host.context.set_offline(False)
    expect(host.locator("h1")).to_have_text("Set 1, round 3")
    host.wait_for_timeout(LONG_ENOUGH_MS)
    said(host, 3)
    host.reload()
    host.wait_for_timeout(LONG_ENOUGH_MS)
    play_rounds(night, 1)
    assert "Rolling for fours" in said(host, 1)
    assert tv.evaluate("heard.words") == []

    button(host, "Hush").click()
    assert not host.evaluate("heard.speaking")
    button(tv, "Voice").click()
    expect(button(host, "Hush")).to_be_visible()
    play_rounds(night, 1, winner=gina)
    assert "Rolling for fives" in said(tv, 2)
    for page in host, tv:
        page.evaluate("dispatchEvent(new CustomEvent('say', { detail: 'Most wins' }))")
    assert said(tv, 3) == "Most wins"
    button(host, "Hush").click()
    expect(button(tv, "Voice")).to_be_visible()
    assert not tv.evaluate("heard.speaking")
    said(host, 1)


def test_with_only_remote_voices_there_are_captions_and_then_a_picture(
    open_page, night, regulars, gina, dorothy
):
    use_rules(replace(SHADY_CREEK, sets=2, numbers=(1,), dessert_after_set=0))
    start(night, regulars, gina)
    host = listening(open_page(gina), f"/nights/{night.pk}/host/", voices=1)
    host.get_by_role("heading", level=1).click()
    expect(button(host, "Out loud").or_(button(host, "Voice"))).to_have_count(0)
    bunco(night, dorothy)
    expect(host.locator("#caption")).to_contain_text("Dorothy", timeout=15_000)
    assert host.evaluate("heard.voices") == []

    # Going back to a round doesn't tell its Bunco again.
    head = tables(night)[0]
    play_rounds(night, 1)
    expect(host.locator("#caption")).to_contain_text("ast round", timeout=15_000)
    send(night, head, "reopen", room=True)
    expect(host.locator("#caption")).to_be_empty()
    host.wait_for_timeout(ROLL_TOLD_MS)
    assert host.locator("#caption").text_content() == ""

    play_rounds(night, 1)
    host.goto(f"/nights/{night.pk}/winners/")
    finish(night, gina)
    button(host, "Share the picture").click()
    assert host.evaluate("heard.shared") == ["image/png", True]


def test_a_bunco_that_ends_the_round_is_told_before_the_next_is_called(
    open_page, night, regulars, gina, dorothy
):
    start_on_paper(night, regulars, gina)
    host = listening(open_page(gina, TABLET), f"/nights/{night.pk}/host/")
    button(host, "Out loud").click()
    said(host, 1)
    on_paper(night, "mark", sheet=sheet_of(night, dorothy).pk)
    on_paper(night, "bell")
    assert re.search("Dorothy.*Rolling for twos", said(host, 2))
    expect(host.locator("#caption")).to_contain_text("Dorothy")
