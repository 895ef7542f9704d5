"""The emcee on real nights: the news, who has the voice, and the night's picture."""

import datetime as dt
import io
import re
from dataclasses import replace

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from PIL import Image, ImageChops

from games.finish import closing
from games.finish.trophies import hand_trophy
from games.history import picture
from games.history.emcee import history_before, story_of
from games.history.nights import Recap, closed_nights, past
from games.keys import key_path
from games.models import NotebookNight, Round, Sheet
from games.rules.house import SHADY_CREEK, SIXES
from games.seats import arrivals
from schedule import drawing
from tests.cast import person

from .past import closed
from .playing import (
    bunco,
    finish,
    on_paper,
    play_rounds,
    record_of,
    screen,
    send,
    sheet_of,
    start,
    start_on_paper,
    tables,
    use_rules,
)


def news(night):
    return Client().get(f"{key_path(night, 'tv')}news/").json()


def named(night, *members):
    """Those of them that the round's line names."""
    return [her for her in members if her.label in news(night)["line"]]


@pytest.fixture
def three_nights(regulars, angela, claudia, vonda):
    """Vonda has had 2 Buncos in a night, 3 wins and 3 in a row. Claudia has had a Bunco."""
    four = [vonda, claudia, angela, regulars[5]]
    for month in "123":
        closed(f"2020-0{month}-01", four, [0, 0, 0], buncos=[vonda, vonda, claudia], fuzzy=vonda)


def test_a_trophy_passes_from_whoever_really_has_it(three_nights, playing, vonda, gina, dorothy):
    namesake = person("Gina Park")
    arrivals.arrive(night=playing, member=namesake, round_=1, by=gina)
    gina.refresh_from_db()
    bunco(playing, gina)
    assert named(playing, vonda, gina, dorothy, namesake) == [vonda, gina]
    play_rounds(playing, 1)
    hand_trophy(night=playing, trophy="fuzzy_dice", sheet_id=sheet_of(playing, vonda).pk, by=gina)
    bunco(playing, dorothy)
    assert named(playing, gina, dorothy) == [dorothy]
    send(playing, tables(playing)[0], "undo", room=True, tap=news(playing)["about"])
    assert news(playing)["line"] == ""


def test_milestones_come_from_the_clubs_history(three_nights, night, regulars, angela, claudia):
    gina = regulars[1]
    history = history_before(night)
    assert history.records == {"wins": 3, "bunco": 2, "streak": 3}
    assert history.subs_without_a_bunco == {angela.pk}
    start(night, [*regulars[:10], angela, claudia], gina)
    bunco(night, angela)
    assert "first Bunco in the club’s book" in news(night)["line"]
    for _ in range(3):
        bunco(night, gina)
    play_rounds(night, 1)
    assert "2 Buncos in a night" in news(night)["line"]
    assert named(night, gina, angela) == [gina]
    finish(night, gina)
    assert (
        story_of(night, record_of(night)) == "Gina set a club record, with 3 Buncos in one night!"
    )


def test_a_club_with_no_history_has_no_firsts_or_records(night, regulars, angela, gina):
    start(night, [*regulars[:11], angela], gina)
    bunco(night, angela)
    assert named(night, angela) == [angela]
    assert "book" not in news(night)["line"]


def test_nothing_is_claimed_that_the_old_notebook_denies(three_nights, night, angela):
    old = NotebookNight.objects.create(date="1997-03", brought_at=timezone.now())
    old.names.create(prize="Most wins", name="Angela", detail="19", member=angela)
    old.names.create(prize="Most Buncos", name="Edna", detail="2, $25.00")
    history = history_before(night)
    assert (history.records, history.subs_without_a_bunco) == ({"bunco": 2, "streak": 3}, set())


def test_on_paper_it_calls_the_number_and_the_buncos_and_no_winners(night, regulars, gina, dorothy):
    use_rules(replace(SHADY_CREEK, sets=1, dessert_after_set=0))
    start_on_paper(night, regulars, gina)
    for _ in range(2):
        on_paper(night, "mark", sheet=sheet_of(night, dorothy).pk)
        assert named(night, gina, dorothy) == [dorothy]
        on_paper(night, "bell")
    for _ in range(3):
        on_paper(night, "bell")
    last = news(night)
    assert last["call"] == "Rolling for sixes."
    assert re.search("last round.*Dorothy.*2 Buncos.*fuzzy dice", last["line"], re.IGNORECASE)
    assert "win" not in last["line"]


def test_history_is_read_once_a_night(three_nights, playing):
    reads = []
    for _ in range(2):
        with CaptureQueriesContext(connection) as queries:
            news(playing)
        reads.append(any("nightresult" in query["sql"] for query in queries))
    assert reads == [True, False]


def test_the_last_round_has_its_stakes(night, regulars, gina):
    use_rules(replace(SHADY_CREEK, sets=1, dessert_after_set=0))
    start(night, regulars[:8], gina)
    play_rounds(night, 5, winner=gina)
    assert re.search("[Ll]ast round.*Gina.*5 wins", news(night)["line"])


def test_by_the_clock_a_round_only_could_be_the_last(night, regulars, gina):
    use_rules(SIXES)
    start(night, regulars[:4], gina)
    play_rounds(night, 1)
    assert "last round" not in news(night)["line"]
    Round.objects.filter(number=1).update(started_at=timezone.now() - dt.timedelta(minutes=88))
    assert news(night)["line"] == "This could be the last round!"


def test_totals_from_paper_outrank_the_rounds(playing, gina, dorothy):
    bunco(playing, dorothy)
    for her, buncos in (dorothy, 0), (gina, 2):
        typed = {"wins": 3, "losses": 3, "bunco": buncos}
        Sheet.objects.filter(pk=sheet_of(playing, her).pk).update(typed=typed)
    assert news(playing)["line"] == ""
    assert story_of(playing, record_of(playing)) == "Only Gina got to shout “Bunco!”"


def test_the_voice_goes_to_whoever_asked_last_and_junk_is_refused(playing, client):
    path = f"{key_path(playing, 'tv')}voice/"
    for voice, status, has in (
        ("a", 200, "a"),
        ("b", 200, "b"),
        ("\0" * 50, 400, "b"),
        ("", 200, ""),
    ):
        assert client.post(path, {"voice": voice}).status_code == status
        assert screen(playing)["voice"] == has


def test_a_closed_night_has_a_picture_of_its_winners(playing, client, gina, dorothy, club):
    client.force_login(dorothy)
    path = f"/nights/{playing.pk}/picture.png"
    bunco(playing, dorothy)
    play_rounds(playing, 3, winner=gina)
    assert client.get(path).status_code == 404
    finish(playing, gina)
    words = picture.words_of(
        Recap(past(closed_nights())[0]), club.name, story_of(playing, record_of(playing))
    )
    assert words.title == "Bunco at Gina’s"
    assert words.prizes[0] == ("Most Buncos", "Dorothy", "1 Bunco")
    assert [detail for title, _, detail in words.prizes if title == "Most losses"] == [""]
    assert words.story == "Only Dorothy got to shout “Bunco!”"
    assert client.get(path).content == picture.draw(words) != picture.draw(words._replace(story=""))
    for page in f"/nights/{playing.pk}/winners/", f"/history/nights/{playing.pk}/":
        assert path in client.get(page).text
    closing.reopen_night(night=playing, by=gina)
    assert client.get(path).status_code == 404


@pytest.mark.parametrize("prizes", [0, 1, 8])
def test_long_words_stay_inside_the_picture(prizes):
    long = "Wilhelmina Featherstonehaugh 🎲 " * 4
    words = picture.Words(long, long, "May 1, 2027", long, ((long,) * 3,) * prizes, long)
    image = Image.open(io.BytesIO(picture.draw(words)))
    below = image.crop((0, picture.HEAD + picture.FLAGS, *image.size))
    blank = Image.new("RGB", below.size, drawing.PAPER)
    left, _, right, bottom = ImageChops.difference(below, blank).getbbox()
    assert min(left, image.width - right, below.height - bottom) > drawing.MARGIN / 2


def test_once_time_is_up_nothing_gives_the_winners_away(night, regulars, gina):
    def on_tv():
        return Client().get(f"{key_path(night, 'tv')}leaders/").text

    use_rules(SIXES)
    start(night, regulars[:4], gina)
    play_rounds(night, 2, winner=gina)
    send(night, tables(night)[0], "start")
    Round.objects.filter(number=1).update(started_at=timezone.now() - dt.timedelta(minutes=91))
    assert "Gina" in on_tv()
    play_rounds(night, 1, winner=gina)
    assert ("Gina" in on_tv(), "Time’s up!" in on_tv()) == (False, True)
    said = news(night)
    assert (said["call"], said["line"]) == ("Time’s up! Prizes, or one more round?", "")
    send(night, tables(night)[0], "start")
    assert "Gina" in on_tv()


def test_a_roll_is_told_after_the_bell_only_while_it_is_the_latest_word(
    night, regulars, gina, dorothy
):
    def late(roll):
        return Client().get(f"{key_path(night, 'tv')}news/", {"untold": roll}).json().get("late")

    def mark(her):
        on_paper(night, "mark", sheet=sheet_of(night, her).pk)
        return screen(night)["buncos"][-1]["id"]

    start_on_paper(night, regulars, gina)
    hers = mark(dorothy)
    line = news(night)["line"]
    on_paper(night, "bell")
    assert (late(hers), late("another"), late("")) == (line, None, None)
    later = mark(gina)
    assert late(hers) is None
    on_paper(night, "undo", tap=later)
    assert "Dorothy" in late(hers)
    on_paper(night, "undo", tap=hers)
    assert late(hers) is None
