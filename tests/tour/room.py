"""What the whole room watches."""

from dataclasses import replace

from games.keys import key_path
from games.rules.house import SHADY_CREEK
from games.tests import playing

from .nights import showing
from .steps import sample_club, start_with_long_names_at, tap, who


def the_show(open_page):
    night, vonda = sample_club("before", players=28), who("Vonda")
    playing.use_rules(replace(SHADY_CREEK, numbers=(1, 2), dessert_after_set=1))
    host, tv, under = open_page(vonda), open_page(), f"/nights/{night.pk}/"
    tv.goto(key_path(night, "tv"))
    yield showing(tv, "Welcome to")
    host.goto(f"{under}door/")
    host.get_by_label("Find a name").fill("barth")
    yield host
    start_with_long_names_at(night, table=1)
    yield showing(tv, "Find your name")
    playing.bunco(night, who("Bartholomewina"))
    playing.play_rounds(night, 2)
    host.goto(f"{under}host/")
    yield showing(host, "Most wins")
    host.goto(f"{under}tools/")
    playing.settle(night, vonda)
    host.goto(f"{under}prizes/")
    yield showing(tap(host, "Show the winners"), "Skip for everyone")
