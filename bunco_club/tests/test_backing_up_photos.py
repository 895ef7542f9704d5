import asyncio
import datetime as dt
import io
import shutil
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest
import time_machine
from django.core.management import CommandError
from django.utils import timezone

from bunco_club.backup import automatic, folder, pictures
from bunco_club.backup.folder import Reason
from members.models import Picture, RemovedPicture
from members.pictures.keeping import set_face
from members.story import write_story
from members.tests.pictures import shrunk
from schedule.models import Photo
from schedule.photos.album import add_photo, remove_photo

from .test_backup import contents, run

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def photo(night, vonda, gina):
    """With a face and the story's photo, the club has three pictures."""
    set_face(gina, shrunk(1))
    write_story("We began.", photo=shrunk(2))
    return add_photo(night, shrunk(), by=gina, caption="Pie")


def pixels():
    return set(Picture.objects.values_list("pk", "large", "small"))


def shared():
    return sorted(file.name for file in folder.shared().glob("*.jpg"))


def a_month_on():
    return time_machine.travel(timezone.now() + dt.timedelta(days=31))


def test_a_downloaded_backup_brings_every_photo_back_by_itself(client, photo, vonda, tmp_path):
    before = pixels()
    client.force_login(vonda)
    assert "the club’s 3 photos" in client.get("/backups/").text
    (tmp_path / "club.zip").write_bytes(client.post("/backups/download/").getvalue())
    Picture.objects.all().delete()
    run("restore", tmp_path / "club.zip", "--noinput")
    assert pixels() == before
    assert Photo.objects.get().caption == "Pie"


def test_automatic_backups_share_one_copy_which_mends_itself(photo):
    first = folder.add(Reason.DAILY)
    damaged = folder.shared() / f"{photo.picture_id}-large.jpg"
    damaged.write_bytes(b"cut short")
    second = folder.add(Reason.NIGHT)
    assert len(shared()) == 6
    assert damaged.read_bytes() == shrunk().large
    assert not [name for made in (first, second) for name in contents(made) if ".jpg" in name]


def test_an_automatic_backup_finds_its_photos_beside_it_and_says_what_it_lacks(photo, tmp_path):
    before, name = pixels(), folder.add(Reason.DAILY).name
    shutil.move(folder.path(), moved := tmp_path / "thumb drive")
    Picture.objects.all().delete()
    (moved / "pictures" / f"{photo.picture_id}-small.jpg").write_bytes(b"rotted")
    with pytest.raises(CommandError, match=r"1 of that backup's photos .*Nothing was changed"):
        run("restore", moved / name, "--noinput")
    assert not pixels()
    assert "missing: 1" in run("restore", moved / name, "--noinput", "--without-missing-photos")
    assert pixels() == {picture for picture in before if picture[0] != photo.picture_id}
    assert not Photo.objects.exists()


def test_a_removed_photo_can_be_restored_for_30_days_and_then_is_gone(photo):
    before, backup = pixels(), folder.add(Reason.DAILY)
    remove_photo(photo)
    folder.prune()
    run("restore", backup, "--noinput")
    assert (pixels(), RemovedPicture.objects.count()) == (before, 0)

    remove_photo(photo)
    with a_month_on():
        automatic.back_up()
    assert len(shared()) == 4
    Picture.objects.create(pk=photo.picture_id, width=1, height=1)  # As an older backup has it.
    said = pictures.copy_in([folder.shared()], without_missing=False)
    assert (said, len(pixels())) == (["Photos left out because they were removed since: 1."], 2)


def test_a_restore_loses_no_later_photo_and_forgets_no_removal(night, vonda, tmp_path):
    run("backup", tmp_path / "early.zip")
    kept, removed = (add_photo(night, shrunk(n), by=vonda) for n in (1, 2))
    folder.add(Reason.DAILY)
    remove_photo(removed)
    run("restore", tmp_path / "early.zip", "--noinput")
    with a_month_on():
        automatic.back_up()
    assert {name[:32] for name in shared()} == {kept.picture_id}


def test_an_export_has_each_photo_once_by_name(client, photo, night, vonda, gina, tmp_path):
    def exported():
        run("export", tmp_path)
        return {file.name: file.read_bytes() for file in (tmp_path / "photos").iterdir()}

    files = exported()
    assert files[f"{night.date}-{photo.picture_id}.jpg"] == shrunk().large
    assert {name[:-37] for name in files} == {str(night.date), "gina", "our-story"}
    assert f"{photo.picture_id},Pie" in (tmp_path / "photos.csv").read_text()
    client.force_login(vonda)
    for query, wanted in (("", set()), ("?photos", set(files))):
        sent = contents(io.BytesIO(client.get(f"/backups/spreadsheets/{query}").getvalue()))
        assert {name.removeprefix("photos/") for name in sent if ".jpg" in name} == wanted

    (tmp_path / "photos" / "her own.jpg").touch()
    remove_photo(photo)
    assert {name[:3] for name in exported()} == {"gin", "our", "her"}


def test_nothing_holds_all_the_photos_in_memory(client, night, vonda, tmp_path):
    async def receive(response):
        return sum([len(piece) async for piece in response])

    def peak(job):
        tracemalloc.start()
        try:
            job()
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    def download():
        response = client.post("/backups/download/")
        with ThreadPoolExecutor() as pool:  # A browser test may have left a loop in this thread.
            assert pool.submit(asyncio.run, receive(response)).result() > total

    # Half of this leaves room for Python's table of interned names, which any new path may double.
    one, total = shrunk(), 60 * 400_000
    for n in range(60):
        add_photo(night, one._replace(large=Random(n).randbytes(400_000)), by=vonda)
    client.force_login(vonda)
    client.get("/backups/")
    for job in (download, automatic.back_up, lambda: run("export", tmp_path)):
        assert peak(job) < total / 2
    places = [folder.shared()]
    assert peak(lambda: pictures.copy_in(places, without_missing=False)) < total / 2
