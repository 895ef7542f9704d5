"""What a member passes on herself: one text for a change, and the schedule as a picture."""

import io
from html import unescape
from urllib.parse import unquote

import pytest
from PIL import Image, ImageChops

from members.models import Club, Member, Message
from members.names import relabel
from schedule import links, nights, picture
from schedule.errands import texts
from schedule.joining import retire
from schedule.models import Errand, Night
from schedule.reminders import queue_reminders
from schedule.subs import name_sub

from .club_life import OUT, latest_to, says

SITE = "https://bunco.example.com"
READY = "A text is ready for"


def her_text(visit, member):
    return visit(member, "/tell/").context["text"]


def test_cant_come_is_one_text_for_the_hostess_the_organizer_and_the_subs(
    january, dorothy, gina, vonda, angela, claudia, visit
):
    text = visit(dorothy, f"/nights/{january.pk}/answer/", answer="out", back="/").context["text"]
    assert text.people == [gina, vonda, angela, claudia]
    first, second = text.words.split("\n\n")
    assert first == "Gina and Vonda: I can’t come to Bunco on Tuesday, January 12. (Dorothy)"
    assert second.startswith("Angela and Claudia: ")
    assert "http" not in text.words
    assert f"{READY} Gina, Vonda, Angela and Claudia." in visit(dorothy, "/").text
    assert "Dorothy can’t come" in visit(gina, "/").text
    nights_page = visit(gina, january.get_absolute_url()).text
    assert "Vonda, Angela and Claudia can hear the latest only by text" in nights_page
    done = visit(dorothy, "/tell/", text=text.errand.pk)
    assert (done.wsgi_request.path, READY in done.text) == ("/", False)
    assert not Message.objects.exclude(sent_at=None, pushed_at=None).exists()


def test_she_can_name_her_own_sub_instead_of_texting_them_all(january, dorothy, angela, visit):
    seat = says(dorothy, OUT, january)
    offer = f'href="/seats/{seat.pk}/">Name my own sub'
    assert offer in visit(dorothy, "/tell/").text
    page = visit(dorothy, f"/seats/{seat.pk}/", sub=angela.pk)
    assert (page.wsgi_request.path, offer in page.text) == ("/tell/", False)


def test_a_change_to_several_nights_is_one_text_too(
    january, february, carol, angela, claudia, gina, vonda
):
    name_sub(says(carol, OUT, january), angela, by=carol)
    name_sub(says(carol, OUT, february), claudia, by=carol)
    retire(gina, by=vonda)
    retire(angela, by=vonda)
    hers = Errand.objects.filter(sender=vonda)
    assert (hers.count() > 2, len(texts(hers))) == (True, 2)


def test_a_text_that_she_has_opened_stops_asking_but_is_not_lost(january, dorothy, gina, visit):
    says(dorothy, OUT, january)
    text = her_text(visit, dorothy)
    visit(gina, "/tell/", text=text.errand.pk)  # It is not hers to drop.
    assert visit(dorothy, "/tell/", text=text.errand.pk, opened="").status_code == 204
    assert READY not in visit(dorothy, "/").text
    assert her_text(visit, dorothy).words == text.words
    assert "Vonda can hear the latest only by text" in visit(gina, january.get_absolute_url()).text


def test_with_mail_the_text_holds_only_what_is_not_getting_through(
    january, dorothy, gina, vonda, angela, visit, settings
):
    settings.EMAIL_ENABLED = True
    Member.objects.filter(pk=gina.pk).update(email="")
    says(dorothy, OUT, january)
    text = her_text(visit, dorothy)
    assert text.people == [gina]
    assert text.words == "I can’t come to Bunco on Tuesday, January 12. (Dorothy)"
    Message.objects.filter(to=vonda).update(failures=1)
    assert her_text(visit, dorothy).people == [gina, vonda]


def test_a_text_that_is_no_longer_true_is_dropped(january, dorothy, vonda, visit):
    says(dorothy, OUT, january)
    nights.cancel_night(january, by=vonda)
    assert READY not in visit(dorothy, "/").text
    queue_reminders()
    assert [errand.sender for errand in Errand.objects.all()] == [vonda]


def test_the_text_for_her_latest_change_comes_first(january, february, dorothy, visit):
    says(dorothy, OUT, february)
    text = visit(dorothy, f"/nights/{january.pk}/answer/", answer="out").context["text"]
    assert ("January 12" in text.words, "February" in text.words) == (True, False)
    assert "February 9" in visit(dorothy, "/tell/", text=text.errand.pk).context["text"].words


def test_a_text_holds_someones_own_link_only_when_it_is_for_her_alone(
    january, dorothy, angela, claudia, visit, settings
):
    settings.SITE_URL = SITE
    seat = says(dorothy, OUT, january)
    words = her_text(visit, dorothy).words
    assert words.count(SITE) == 1
    assert words.endswith(SITE + links.path_of(links.for_all_subs(january)))
    name_sub(seat, angela, by=dorothy)
    words = her_text(visit, dorothy).words
    assert (words.count(SITE), words.endswith(f" {SITE}/")) == (1, True)
    Message.objects.exclude(to=angela).update(pushed_at=latest_to(angela).created_at)
    assert her_text(visit, dorothy).words.endswith(SITE + latest_to(angela).path)


def test_on_a_reminders_link_the_text_has_no_address_or_number(
    january, club, dorothy, angela, visit
):
    name_sub(says(dorothy, OUT, january), angela, by=dorothy)
    path = links.night_path(links.ANSWER, january, dorothy, club)
    private = ("Alder", "555")
    assert all(detail in visit(dorothy, path).text for detail in private)
    page = visit(None, path).text
    assert "Angela has Dorothy’s seat" in page
    assert not any(detail in page for detail in private)


def test_a_sub_who_takes_the_seat_is_not_sent_off_to_text(january, dorothy, angela, visit):
    says(dorothy, OUT, january)
    path = f"/nights/{january.pk}/sub/"
    assert visit(angela, path, reply="yes", back="/").wsgi_request.path == "/"
    assert visit(angela, path, reply="no", back="/").wsgi_request.path == "/tell/"


@pytest.mark.parametrize(
    ("browser", "start"),
    [
        ("Mozilla/5.0 (iPhone; CPU iPhone OS 18_1)", "sms://open?addresses={}&body="),
        ("Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)", "sms://open?addresses={}&body="),
        ("Mozilla/5.0 (Linux; Android 10; K)", "sms:{}?&body="),
    ],
)
def test_a_text_to_several_is_addressed_as_her_phone_needs(
    january, dorothy, client, browser, start
):
    says(dorothy, OUT, january)
    client.force_login(dorothy)
    page = unquote(unescape(client.get("/tell/", headers={"User-Agent": browser}).text))
    assert f'href="{start.format("+12025550102,+12025550101")}I can’t come' in page


def drawn(visit, member):
    answer = visit(member, "/schedule/picture.png")
    assert answer["Content-Type"] == "image/png"
    return Image.open(io.BytesIO(answer.content))


def test_the_picture_says_when_and_whose_house_but_no_address(january, february, club, vonda):
    nights.cancel_night(february, by=vonda)
    assert [line[1:] for line in picture.lines(club)[:2]] == [
        ("At Gina’s", "Tuesday, January 12 · doors 7:00 pm"),
        ("No Bunco", "Tuesday, February 9"),
    ]


def test_the_picture_draws_accents_skips_emoji_and_keeps_long_names_inside(year, gina, visit):
    def with_names(club, hostess):
        Club.objects.update(name=club)
        Member.objects.filter(pk=gina.pk).update(first_name=hostess)
        relabel()
        return drawn(visit, gina)

    plain = with_names("Bunco Babes", "José")
    assert not ImageChops.difference(plain, with_names("🎲 Bunco Babes ❤️", "José")).getbbox()
    # Letters that a typeface lacks would both be the same box.
    assert ImageChops.difference(plain, with_names("Bunco Babes", "Josễ")).getbbox()
    right = ImageChops.difference(plain, with_names("W" * 60, "W" * 40)).getbbox()[2]
    assert right < picture.WIDTH - picture.MARGIN / 2


def test_the_picture_is_offered_to_a_club_with_no_address(year, gina, visit, settings):
    assert "picture.png" in visit(gina, "/schedule/share/").text
    settings.SITE_URL = SITE
    assert "picture.png" not in visit(gina, "/schedule/share/").text
    Night.objects.all().delete()
    assert drawn(visit, gina).width == picture.WIDTH
