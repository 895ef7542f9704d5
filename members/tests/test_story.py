from importlib import import_module

import pytest
from django.apps import apps

from members.models import Club, Picture, Story
from members.pictures.keeping import set_face
from members.story import write_story

from .pictures import from_a_phone, is_upright, shrunk


def picture_path():
    return f"/story/{Story.objects.get().picture_id}/photo.jpg"


def test_a_club_with_no_story_sees_no_sign_of_one_but_the_organizer_can_start(client, vonda, gina):
    client.force_login(gina)
    assert "/story/" not in client.get("/").text
    client.force_login(vonda)
    assert "Write our story" in client.get("/settings/").text


def test_the_story_has_paragraphs_links_and_a_photo_and_text_stays_text(client, vonda, gina):
    client.force_login(vonda)
    text = "We <b>began</b>.\r\n\r\nSee https://example.com/us?a=1&b=2. javascript:alert(1)"
    client.post("/story/edit/", {"text": text, "photo": from_a_phone()})
    client.force_login(gina)
    assert 'href="/story/"' in client.get("/").text
    page = client.get("/story/").text
    assert "<p>We &lt;b&gt;began&lt;/b&gt;.</p>" in page
    assert '<a href="https://example.com/us?a=1&amp;b=2"' in page
    assert 'href="javascript' not in page
    assert picture_path() in page
    assert is_upright(client.get(picture_path()).content)


def test_the_story_and_its_photo_alone_are_public_and_only_while_she_says_so(client, gina):
    def a_stranger_gets():
        linked = 'href="/story/"' in client.get("/rules/").text
        return linked, client.get("/story/").status_code, client.get(picture_path()).status_code

    write_story("We began.", photo=shrunk())
    assert a_stranger_gets() == (False, 302, 302)
    write_story("We began.", public=True)
    assert a_stranger_gets() == (True, 200, 200)
    set_face(gina, shrunk(1))
    assert client.get(f"/story/{gina.face_id}/photo.jpg").status_code == 404
    assert client.get(f"/pictures/{gina.face_id}/small.jpg").status_code == 302
    write_story("We began.")
    assert a_stranger_gets() == (False, 302, 302)


def test_a_replaced_photo_goes_and_an_emptied_story_is_no_story(client, vonda):
    write_story("We began.", photo=shrunk())
    write_story("We began.", photo=shrunk(1))
    assert Picture.objects.get().digest == shrunk(1).digest
    client.force_login(vonda)
    client.post("/story/edit/", {"text": " ", "drop_photo": "on", "public": "on"})
    assert (Club.objects.get().story_for, Picture.objects.count()) == ("", 0)


def test_the_limit_counts_as_her_browser_does_and_a_refusal_keeps_her_words(client, vonda):
    client.force_login(vonda)
    longest = "a\r\n" * (Story.LONGEST // 2 - 1) + "zz"
    assert client.post("/story/edit/", {"text": longest}).status_code == 302
    assert "zzz</textarea>" in client.post("/story/edit/", {"text": f"{longest}z"}).text
    assert len(Story.objects.get().text) == Story.LONGEST


@pytest.mark.parametrize(
    ("customs", "story"),
    [
        ("No men, no children.", None),
        ("", None),
        ("No children.\r\nWe began in 1997.\r\n\r\nHats.", "We began in 1997.\n\nHats."),
    ],
)
def test_what_a_club_wrote_under_the_rules_begins_its_story(club, customs, story):
    Club.objects.update(customs=customs)
    import_module("members.migrations.0004_pictures_and_story").begin_the_story(apps, None)
    club.refresh_from_db()
    assert Story.objects.values_list("text", flat=True).first() == story
    assert (club.story_for, club.customs) == ("members" if story else "", customs)


def test_a_lines_end_counts_as_one_character_as_the_browser_counted_it(client, vonda):
    client.force_login(vonda)
    customs = "\r\n".join(["No men."] * 250)
    client.post("/settings/", {"name": "Dice", "time_zone": "UTC", "customs": customs})
    assert Club.objects.get().customs.splitlines() == ["No men."] * 250
