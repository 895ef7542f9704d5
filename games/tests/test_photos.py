"""Photos of a night and faces, through everything that can happen to a night or a member."""

import datetime as dt

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.merging.people import delete_member, merge_members
from games.tests.playing import finish, play_rounds, start
from members.models import Member, Picture
from members.people import erase_details
from members.pictures.keeping import set_face
from members.tests.pictures import HEIC, from_a_phone, is_upright, opened, plain, shrunk
from schedule.joining import retire
from schedule.models import Night, Photo
from schedule.nights import change_night
from schedule.photos import album
from schedule.photos.album import add_photo
from schedule.rotation import drop_if_untouched
from tests.cast import person


@pytest.fixture
def last_night(club, gina):
    return Night.objects.create(date=club.today() - dt.timedelta(1), hostess=gina)


def send(client, night, *files, caption=""):
    data = {"photos": list(files), "caption": caption}
    return client.post(f"/nights/{night.pk}/photos/", data, follow=True).text


def test_she_adds_several_with_a_caption_and_a_second_tap_adds_none(client, last_night, angela):
    client.force_login(angela)
    for _ in range(2):
        page = send(client, last_night, from_a_phone(), plain(), caption="Pie <3")
    assert list(Photo.objects.values_list("caption", "added_by")) == [("Pie <3", angela.pk)] * 2
    assert page.count(': Pie &lt;3" width="320" height="320" loading="lazy"') == 2
    assert "large.jpg" not in page
    first = Photo.objects.earliest("pk")
    answer = client.get(f"/pictures/{first.picture_id}/large.jpg")
    assert is_upright(answer.content)
    assert answer["Cache-Control"].startswith("private")
    assert client.get(f"/pictures/{first.picture_id}/digest.jpg").status_code == 404


def test_a_bad_file_is_named_and_the_rest_are_added(client, last_night, gina):
    client.force_login(gina)
    page = send(client, last_night, SimpleUploadedFile("IMG_7.HEIC", HEIC), plain(), caption="Pie")
    assert "“IMG_7.HEIC” is a HEIC photo" in page
    assert "Added 1 photo." in page
    assert 'value="Pie"' in page
    assert Photo.objects.count() == 1


def test_the_limits_are_stated_and_kept(client, last_night, gina):
    client.force_login(gina)
    page = send(client, last_night)
    for limit in ("12 at a time", "60 a night", "20 MB", "65 megapixels", "80 MB"):
        assert limit in page
    assert "Choose up to 12" in send(client, last_night, *map(plain, range(13)))
    assert "fewer photos" in send(client, last_night, *map(plain, range(101)))
    assert not Photo.objects.exists()
    one = shrunk()
    for n in range(album.MOST_A_NIGHT - 1):
        add_photo(last_night, one._replace(small=bytes([n])), by=gina)
    assert "Remove one to make room" in send(client, last_night, plain(1), plain(2))
    assert Photo.objects.count() == album.MOST_A_NIGHT
    assert "See all 60" in client.get(last_night.get_absolute_url()).text


def test_one_that_a_full_night_had_no_room_for_is_named(client, last_night, gina, monkeypatch):
    monkeypatch.setattr(album, "MOST_A_NIGHT", 1)
    client.force_login(gina)
    assert "“photo.jpeg” wasn’t added" in send(client, last_night, plain(1), plain(2))


def test_a_night_to_come_has_no_sign_of_photos(client, night, gina):
    client.force_login(gina)
    assert "Add photos" not in client.get(night.get_absolute_url()).text
    assert "once a night has come" in send(client, night, plain())
    assert not Photo.objects.exists()


@pytest.mark.parametrize(("who", "may"), [("dorothy", True), ("vonda", True), ("gina", False)])
def test_whoever_added_it_or_an_organizer_changes_it(
    client, last_night, dorothy, request, who, may
):
    path = add_photo(last_night, shrunk(), by=dorothy).get_absolute_url()
    client.force_login(request.getfixturevalue(who))
    assert ("Remove this photo" in client.get(path).text) == may
    client.post(path, {"caption": "Pie"})
    assert Photo.objects.get().caption == ("Pie" if may else "")
    client.post(path, {"remove": "yes"})
    assert Photo.objects.count() == Picture.objects.count() == (0 if may else 1)


def test_pages_read_no_pixels_and_ask_no_more_for_more_photos(client, night, regulars, gina):
    start(night, regulars, gina)
    play_rounds(night, 1)
    finish(night, gina)
    client.force_login(gina)
    photo = add_photo(night, shrunk(), by=gina)
    showing = [night.get_absolute_url(), f"/history/nights/{night.pk}/"]
    paths = [*showing, f"/nights/{night.pk}/photos/", f"/photos/{photo.pk}/", "/members/", "/"]

    def queries():
        with CaptureQueriesContext(connection) as asked:
            assert {client.get(path).status_code for path in paths} == {200}
        assert not [query for query in asked if '"large"' in query["sql"]]
        return len(asked)

    queries()
    few = queries()
    for n, her in enumerate(regulars[:4], 1):
        add_photo(night, shrunk(n), by=her)
        set_face(her, shrunk(n))
    assert queries() == few
    assert all(photo.picture_id in client.get(path).text for path in showing)


def test_photos_follow_a_night_that_moves_and_keep_it_from_being_dropped(client, last_night, vonda):
    photo = add_photo(last_night, shrunk(), by=vonda)
    change_night(last_night, by=vonda, date=last_night.date + dt.timedelta(9))
    client.force_login(vonda)
    assert photo.picture_id in client.get(last_night.get_absolute_url()).text
    assert not drop_if_untouched(last_night)


def test_she_has_initials_until_she_adds_a_face_and_keeps_only_the_latest(client, gina):
    client.force_login(gina)
    assert 'data-initials="GT"' in client.get("/me/").text
    for file in (plain(), from_a_phone()):
        client.post(f"/members/{gina.pk}/photo/", {"photo": file})
    face = Picture.objects.get()
    assert is_upright(face.small)
    assert opened(face.small).size == (192, 192)
    assert face.pk in client.get("/me/").text
    heic = {"photo": SimpleUploadedFile("me.heic", HEIC)}
    assert "is a HEIC photo" in client.post(f"/members/{gina.pk}/photo/", heic).text
    assert Picture.objects.get() == face
    client.post(f"/members/{gina.pk}/photo/", {"remove": "yes"})
    assert not Picture.objects.exists()


def test_her_face_shows_on_her_page_in_the_directory_and_when_she_hosts(client, night, gina, vonda):
    set_face(gina, shrunk())
    client.force_login(vonda)
    hers = [f"/members/{gina.pk}/", f"/history/players/{gina.pk}/", night.get_absolute_url()]
    for path in ("/", "/schedule/", "/members/", *hers):
        assert gina.face_id in client.get(path).text, path


def test_retiring_keeps_her_face_and_erasing_takes_it_but_not_the_nights_photos(
    client, last_night, vonda, dorothy
):
    photo = add_photo(last_night, shrunk(), by=dorothy)
    set_face(dorothy, shrunk(1))
    client.force_login(dorothy)
    retire(dorothy, by=vonda)
    assert Picture.objects.count() == 2
    assert client.get(f"/pictures/{photo.picture_id}/small.jpg").status_code == 302
    erase_details(dorothy)
    assert Picture.objects.get() == photo.picture


@pytest.mark.parametrize("has_her_own", [True, False])
def test_merging_leaves_her_one_face_and_all_her_photos(last_night, vonda, dorothy, has_her_own):
    double = person("Dot Hale", kind=Member.Kind.SUB)
    add_photo(last_night, shrunk(), by=double)
    set_face(double, shrunk(1))
    if has_her_own:
        set_face(dorothy, shrunk(2))
    kept = merge_members(dorothy, double, by=vonda)
    assert kept.face_id == (dorothy if has_her_own else double).face_id
    assert (Photo.objects.get().added_by, Picture.objects.count()) == (kept, 2)


def test_deleting_her_takes_her_face_and_leaves_the_nights_photos(
    client, last_night, vonda, angela
):
    photo = add_photo(last_night, shrunk(), by=angela)
    set_face(angela, shrunk(1))
    delete_member(angela, by=vonda)
    assert Picture.objects.get() == photo.picture
    client.force_login(vonda)
    assert "Added by" not in client.get(photo.get_absolute_url()).text
