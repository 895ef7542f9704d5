"""Everything that a club does only now and then. It is timed after the targets, so as to leave
their club as it is. Each scene is played a few times over, and puts back what the next one needs.
"""

from bench.club import Club
from bench.evening import Evening
from bench.person import Person
from bench.stopwatch import Stopwatch

from . import game, members, money, past, photos, schedule
from .visit import PASSWORD, Visit

# Each time uses up one of the year's nights.
MOST_TIMES = 5
SCENES = [
    schedule.answers,
    schedule.links,
    schedule.swaps,
    members.joining_and_leaving,
    game.a_night_of_mishaps,
    money.paying_by_link,
    money.the_books,
    money.a_night_with_no_play,
    money.a_fundraiser,
    money.sixes,
    money.gift_prizes,
    schedule.planning,
    photos.photos_and_story,
    past.the_old_notebook,
    members.by_the_club_link,
    members.the_whole_club,
]


def run(evening: Evening, times: int) -> None:
    evening.club.serve_online()
    # Naming an organizer takes a recent sign-in.
    visit = Visit(evening.watch, evening.club.sign_in("Vonda"), evening.gina)
    visit.press("", "/settings/house-rules/?preset=shady_creek", "do=save")  # So, with no points.
    visit.press("", "/settings/house-rules/hosting/", "do=save", guests_bring_food="on")
    for scene in SCENES:
        for n in range(times):
            scene(visit, n)


def set_up(empty: Club, watch: Stopwatch, times: int) -> None:
    """Nobody can sign in to an empty install, so its baseline is another club's."""
    empty.serve_online()
    link, visit = empty.printed(r"(/setup/\S+)"), Visit(watch, Person(empty.port))
    regulars = "\n".join(f"Player {letter}" for letter in "ABCDEFGHIJK")
    for n in range(times):
        visit.open("/", "/, before set-up")
        step = visit.press("Set-up: the club", link, name=f"Club {n}", time_zone="America/Denver")
        step = visit.press("Set-up: the players", step.location, your_name="Vo", regulars=regulars)
        step = visit.press("Set-up: who hosts when", step.location)
        last = visit.open(step.location)
    visit.press("Set-up: open the club", last, password=PASSWORD)
