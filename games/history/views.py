from typing import Any

from django.db.models import IntegerField, Value
from django.db.models.functions import Cast, ExtractYear, Left
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.rules.house import HouseRules
from games.rules.measures import Measure, extra_columns
from members.access import Request
from members.models import Member
from schedule.models import Night
from schedule.seasons import is_over

from . import champions, player
from .nights import Recap, closed_nights, past
from .notebook import showing
from .standings import club_records, standings
from .travels import travels
from .year import Year

# Of the notebook's winners, over all its years.
WINNERS_SHOWN = 12
_YEARS = (
    closed_nights()
    .order_by()
    .values_list(ExtractYear("date"), Value(True))
    .union(showing.nights().values_list(Cast(Left("date", 4), IntegerField()), Value(False)))
)


def _kept(request: Request) -> tuple[list[Measure], dict[str, Any]]:
    """What the club now counts besides the usual, and that with its trophies that go home."""
    rules = HouseRules.from_json(request.club.house_rules)
    extras, trophies = extra_columns(rules), [t for t in rules.trophies if t.goes_home]
    return extras, {"extras": extras, "trophies": trophies}


def _years() -> tuple[set[int], set[int]]:
    """Those with a night scored here, and those in the notebook."""
    found = list(_YEARS.all())
    return {int(y) for y, here in found if here}, {int(y) for y, here in found if not here}


@require_safe
def season(request: Request, year: int | None = None) -> HttpResponse:
    scored, written = _years()
    if not (years := sorted(scored | written, reverse=True)):
        return render(request, "history/nothing_yet.html")
    if year is not None and not years[-1] <= year <= years[0]:
        raise Http404
    year = year or years[0]
    extras, context = _kept(request)
    nights = past(closed_nights().filter(date__year=year)) if year in scored else []
    lines = standings(year, extras) if nights else []
    old_nights, tallies = showing.season(year) if year in written else ([], [])
    if is_over(year, request.club):
        context["crowns"] = champions.crowns(lines, tallies, extras)
        context["crowns"] += champions.always_there(lines, len(nights) + len(old_nights))
    if nights and year == years[0]:
        context["recap"] = Recap(nights[0])
    context |= {
        "year": year,
        "years": years,
        "nights": nights,
        "lines": lines,
        "old_nights": old_nights,
        "was_there": request.user.pk in {x.key for x in lines} | {x.member_id for x in tallies},
    }
    return render(request, "history/season.html", context)


@require_safe
def all_time(request: Request) -> HttpResponse:
    extras, context = _kept(request)
    context |= {"lines": standings(None, extras), "records": club_records(extras)}
    return render(request, "history/all_time.html", context)


@require_safe
def roll_of_champions(request: Request) -> HttpResponse:
    _, context = _kept(request)
    scored, written = champions.every_season(), showing.seasons()
    context["seasons"] = [
        (year, crowns)
        for year in sorted(scored.keys() | written.keys(), reverse=True)
        if (crowns := champions.crowns(scored.get(year, []), written.get(year, [])))
        if is_over(year, request.club)
    ]
    everyone = showing.added_up(her for tallies in written.values() for her in tallies)
    context["winners"] = everyone[:WINNERS_SHOWN]
    return render(request, "history/champions.html", context)


@require_safe
def trophy_travels(request: Request) -> HttpResponse:
    _, context = _kept(request)
    context["all_travels"] = travels(context["trophies"])
    return render(request, "history/trophies.html", context)


@require_safe
def recap(request: Request, night_id: int) -> HttpResponse:
    found = past(closed_nights().filter(pk=night_id))
    if not found:
        night = get_object_or_404(Night, pk=night_id)
        return render(request, "history/nothing_yet.html", {"night": night})
    return render(request, "history/recap.html", {"recap": Recap(found[0])})


def _about(request: Request, member_id: int) -> tuple[Member, list[Measure], dict[str, Any]]:
    """A page about a player says "you" to her."""
    is_me = member_id == request.user.pk
    member = request.user if is_me else get_object_or_404(Member, pk=member_id)
    extras, context = _kept(request)
    hers = "Your" if is_me else f"{member.label}’s"
    return member, extras, context | {"player": member, "is_me": is_me, "hers": hers}


@require_safe
def player_page(request: Request, member_id: int) -> HttpResponse:
    member, extras, context = _about(request, member_id)
    seasons, old = player.seasons(member, extras), showing.hers(member)
    if seasons:
        nights = player.nights(member, None, extras)
        context |= {
            "lifetime": player.lifetime(seasons),
            "nights": nights,
            "bars": player.chart(nights),
            "partner": player.luckiest_partner(member),
            "prizes": player.prizes(member),
        }
    old_years = sorted({when.year for when, _ in old}, reverse=True)
    context |= {
        "seasons": seasons,
        "latest": sorted({*old_years, *(line.key for line in seasons)}, reverse=True)[:2],
        "old_years": old_years,
        "old_prizes": sum(bool(prize) for _, prize in old),
        "old_hosted": sum(not prize for _, prize in old),
    }
    return render(request, "history/player.html", context)


@require_safe
def her_year(request: Request, member_id: int, year: int) -> HttpResponse:
    member, extras, context = _about(request, member_id)
    if not 1 <= year <= request.club.today().year + 1:
        raise Http404
    over = is_over(year, request.club)
    story = Year(member, year, extras, over=over)
    if over and (story.nights or story.old):
        tallies = showing.season(year)[1] if story.old else []
        every = champions.crowns(standings(year, extras), tallies, extras)
        context["crowns"] = [crown for crown in every if member.pk in dict(crown.holders)]
    context |= {"year": year, "story": story, "over": over, "bars": player.chart(story.nights)}
    return render(request, "history/year.html", context)
