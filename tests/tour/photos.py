"""A night's photos, a face, and the club's story."""

import datetime as dt

from members.models import Club
from members.pictures.keeping import set_face
from members.tests.pictures import HEIC, from_a_phone, plain, shrunk
from schedule.models import Night

from .steps import sample_club, tap, unfold, visit, who


def choose(page, *files):
    chosen = [{"name": "IMG_1.jpg", "mimeType": "image/jpeg", "buffer": file} for file in files]
    page.locator("[type=file]").set_input_files(chosen)


def photos_and_story(open_page):
    sample_club("before")
    night = Night.objects.create(date=Club.objects.get().today() - dt.timedelta(40))
    page = open_page(vonda := who("Vonda"))
    page.goto(f"/nights/{night.pk}/photos/")
    choose(page, from_a_phone().read(), plain().read(), HEIC)
    page.get_by_label("Caption").fill("Bartholomewina’s lemon bars, before anybody found them")
    yield unfold(tap(page, "Add photos"))
    yield from visit(page, night.get_absolute_url())
    page.get_by_role("link", name="Photo 1").click()
    page.wait_for_url("/photos/*/")
    yield unfold(page)
    set_face(who("Mary-Margaret"), shrunk())
    yield from visit(page, "/", f"/members/{vonda.pk}/photo/", "/story/edit/")
    page.get_by_label("Let anyone read it").check()
    tap(page, "Save")
    yield from visit(open_page(), "/story/")
