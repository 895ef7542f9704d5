from django.conf import settings
from PIL import Image
from playwright.sync_api import expect

from members.models import Picture
from members.tests.pictures import from_a_phone, is_upright, plain, saved
from schedule.models import Night
from tests.processes import fetch
from tests.tour.photos import choose
from tests.tour.steps import tap

FETCH = "path => fetch(path).then(answer => answer.headers.get('Content-Type'))"


def test_her_phone_sends_an_upright_copy_and_cannot_show_it_once_signed_out(open_page, club, gina):
    night = Night.objects.create(date=club.today(), hostess=gina)
    page = open_page(gina)
    page.goto(f"/nights/{night.pk}/photos/")
    choose(page, *[plain().read()] * 13)
    assert "up to 12" in page.locator("[type=file]").evaluate("input => input.validationMessage")
    # The server can't read a BMP, which stands for a HEIC photo in Safari.
    choose(
        page, from_a_phone(size=(2400, 1800)).read(), saved(Image.new("RGB", (9, 9)), "BMP").read()
    )
    tap(page, "Add photos")
    expect(page.get_by_role("link", name="Photo 2")).to_be_visible()
    picture = Picture.objects.latest("height")
    assert (picture.width, picture.height, is_upright(picture.large)) == (1200, 1600, True)

    path = f"/pictures/{picture.pk}/small.jpg"
    assert page.evaluate(FETCH, path) == "image/jpeg"
    page.goto("/sign-out/")
    tap(page, "Sign out", exact=True)
    assert page.evaluate(FETCH, path).startswith("text/html")


def test_only_a_page_for_photos_takes_a_large_request(open_page, club, gina, server, tmp_path):
    page = open_page(gina, java_script_enabled=False)
    page.goto(f"/members/{gina.pk}/photo/")
    large = tmp_path / "me.jpg"
    large.write_bytes(from_a_phone().read() + bytes(settings.DATA_UPLOAD_MAX_MEMORY_SIZE))
    page.locator("[type=file]").set_input_files(large)
    tap(page, "Use this photo")
    assert is_upright(Picture.objects.get().small)
    for path, megabytes in (("/me/", 9), (f"/members/{gina.pk}/photo/", 81)):
        answer = fetch(server.url + path, b"x", Content_Length=str(megabytes * 2**20))
        assert answer.status == 413
