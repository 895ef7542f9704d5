"""The server stays small enough for the cheapest host."""

import datetime as dt
import platform

import psutil
import pytest

from members.signin.links import sign_in_link, sign_in_path
from schedule.models import Night
from schedule.picture import MOST_NIGHTS
from tests.devices import Device

# A picture of the whole schedule takes 10 MB to draw.
LESS_THAN_A_PICTURE = 6e6


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="Others give memory back unasked.")
def test_the_memory_for_a_picture_is_given_back(server, club, vonda):
    phone = Device(server).sign_in(sign_in_path(sign_in_link(vonda)))
    process = psutil.Process(server.process.pid)
    phone.send("/schedule/picture.png")
    for weeks in range(MOST_NIGHTS):
        Night.objects.create(date=club.today() + dt.timedelta(weeks=weeks), hostess=vonda)
    before = process.memory_info().rss
    for _ in range(5):
        phone.send("/schedule/picture.png")
    assert process.memory_info().rss - before < LESS_THAN_A_PICTURE
