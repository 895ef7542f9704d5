"""A night's photos, a face and the club's story."""

import io

from bench.photo import photo as camera

from .visit import Visit


def photos_and_story(vonda: Visit, n: int) -> None:
    night = vonda.person.read("/history/").find(r"/history(/nights/\d+/)")[0]
    vonda.press("Add a photo", f"{night}photos/", photos=io.BytesIO(camera()))
    photo = vonda.open(vonda.open(f"{night}photos/").find(r'"(/photos/\d+/)"')[-1])
    large = photo.find(r"/pictures/\w+/large.jpg")[0]
    for picture in (large, large.replace("large", "small")):
        vonda.open(picture)
    vonda.press("Change a caption", photo, caption=f"Lemon bars {n}")
    vonda.press("Remove a photo", photo, "remove")
    face = vonda.person.read("/me/").find(r"/members/\d+/photo/")[0]
    vonda.press("Add my photo", face, photo=io.BytesIO(camera()))
    vonda.press("Save the story", "/story/edit/", text=f"Year {n}.", photo=io.BytesIO(camera()))
    vonda.open(vonda.open("/story/").find(r"/story/\w+/photo.jpg")[0])
