"""Fills an empty database with one of the clubs in `sizes`. `python -m bench.server load NAME`."""

import io
from dataclasses import replace

from django.db import connection

from bunco_club.demo import club
from games.rules.house import SHADY_CREEK
from games.rules.prize_list import Prize
from members.models import Club, Member
from members.pictures import keeping
from members.pictures.shrinking import FACE, shrink
from schedule.models import Night
from schedule.photos.album import add_photo

from .photo import photo
from .sizes import Size

# Through the ORM, 30 years of taps would take longer than the rest of the benchmark.
ADD_TAPS = """
    INSERT INTO games_tap
        (seating_id, action_id, kind, team, points, after_bell, status, "by", device, at, voided_by)
    SELECT id, id || '-' || n, 'one', winner, ARRAY[1 - winner, winner], false, 'counted',
        'A pad', 'a-pad', now(), ''
    FROM games_seating, generate_series(1, %s) AS n WHERE winner IS NOT NULL
"""


def load(size: Size) -> None:
    differences: dict[str, object] = {"meets_week": Club.Meets.EVERY} if size.weekly else {}
    if size.points:
        prizes = (*SHADY_CREEK.prizes, Prize("most_points", "Most points", 1000, "most", "points"))
        differences["house_rules"] = replace(SHADY_CREEK, prizes=prizes).to_json()
    club.load(
        stage="before", rules="shady_creek", players=size.players, years=size.years, **differences
    )
    if size.photos:
        add_photos(size.photos)
    with connection.cursor() as cursor:
        cursor.execute(ADD_TAPS, [size.taps])
        cursor.execute("VACUUM ANALYZE")  # As Postgres would have done by itself over the years.


def add_photos(each: int) -> None:
    members, face = list(Member.objects.all()), shrink(io.BytesIO(photo()), FACE)
    for member in members:
        keeping.set_face(member, face)
    shrunk = [shrink(io.BytesIO(photo())) for _ in range(each)]
    for night in Night.objects.filter(date__lt=Club.objects.get().today()):
        for one, by in zip(shrunk, members, strict=False):
            add_photo(night, one, by=by, caption="The head table")
