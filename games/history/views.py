from django.db.models import Max, Min
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from members.access import Request
from members.models import Member
from schedule.models import Night

from . import player
from .nights import Recap, closed_nights, favorite_homes, fuzzy_travels, past
from .standings import club_records, standings

STAYS_SHOWN = 24


@require_safe
def season(request: Request, year: int | None = None) -> HttpResponse:
    span = closed_nights().aggregate(first=Min("date"), last=Max("date"))
    if not span["last"]:
        return render(request, "history/nothing_yet.html")
    years = range(span["last"].year, span["first"].year - 1, -1)
    if year is not None and year not in years:
        raise Http404
    year = year or years[0]
    nights = past(closed_nights().filter(date__year=year))
    context = {"year": year, "years": years, "nights": nights, "lines": standings(year)}
    if year == years[0]:
        context["recap"] = Recap(nights[0])
    return render(request, "history/season.html", context)


@require_safe
def all_time(request: Request) -> HttpResponse:
    context = {"lines": standings(), "records": club_records()}
    return render(request, "history/all_time.html", context)


@require_safe
def fuzzy_dice(request: Request) -> HttpResponse:
    stays = fuzzy_travels()
    context = {"stays": stays[:STAYS_SHOWN], "all": len(stays), "homes": favorite_homes(stays)}
    return render(request, "history/fuzzy_dice.html", context)


@require_safe
def recap(request: Request, night_id: int) -> HttpResponse:
    found = past(closed_nights().filter(pk=night_id))
    if not found:
        night = get_object_or_404(Night, pk=night_id)
        return render(request, "history/nothing_yet.html", {"night": night})
    return render(request, "history/recap.html", {"recap": Recap(found[0])})


@require_safe
def player_page(request: Request, member_id: int, year: int | None = None) -> HttpResponse:
    member = get_object_or_404(Member, pk=member_id)
    seasons = player.seasons(member)
    if year is not None and year not in (line.key for line in seasons):
        raise Http404
    nights = player.nights(member, year)
    context = {
        "player": member,
        "year": year,
        "seasons": seasons,
        "lifetime": player.lifetime(seasons),
        "nights": nights,
        "bars": player.chart(nights),
        "partner": player.luckiest_partner(member),
        "prizes": player.prizes(member),
    }
    return render(request, "history/player.html", context)
