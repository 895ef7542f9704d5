"""Latecomers, early leavers and surprise guests."""

from collections.abc import Callable

from django import forms
from django.contrib import messages
from django.db import transaction
from django.db.models import Q
from django.http import HttpResponse

from games.keys import Visitor
from games.models import Game
from games.record.change import Stage
from games.record.changing import once
from games.record.reading import Record, TallySheet
from games.rules.lineup import latecomers_round
from games.seats import arrivals
from members import guests
from members.access import Refused, Request, ask, saying_why_not, sent
from members.models import Member
from schedule.attendance import by_name

from .forms import NumberChoice, WhoForm
from .guard import form_id, game_of, go, page

# In place of the round that someone leaves before.
NO_SHOW = 0


def players(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING)
    record = Record(game)
    sheets, lineup = record.sheets_by_name, record.lineup
    starts_for = {sheet.held_for: sheet.name for sheet in sheets}
    here = [sheet for sheet in sheets if not lineup.left_before(sheet.pk)]
    regulars = (person for person in _free_people(record) if person.kind == Member.Kind.REGULAR)
    absent = (person for person in regulars if person.pk not in {sheet.member for sheet in here})
    round_ = latecomers_round(game.rules, record.soonest_round)
    return page(
        request,
        visitor,
        "players",
        absent=[(person, starts_for.get(person.pk)) for person in absent],
        here=here,
        left=[_leaver(record, sheet) for sheet in sheets if sheet not in here],
        waiting=[
            (sheet, game.rules.round_name(starts).lower())
            for sheet in here
            if (starts := lineup.waits_for(sheet.pk, game.round))
        ],
        round=round_,
        when=_when(game, round_),
    )


def _leaver(record: Record, sheet: TallySheet) -> dict[str, object]:
    """With what it takes to undo her leaving: she comes straight back, in place of any sub."""
    game, lineup = record.game, record.lineup
    missed = lineup.left_before(sheet.pk) or 1
    subs = (s.pk for s in _subs_seats(record) if s.takes_over == sheet.pk)
    return {
        "sheet": sheet,
        "missed": game.rules.round_name(missed).lower(),
        "back": missed >= game.round and missed,
        "sub": next(subs, 0),
        "may_be_no_show": lineup.may_be_no_show(game.rules, sheet.pk, game.round),
    }


def _subs_seats(record: Record) -> list[TallySheet]:
    """The sheets that someone who arrives could take over."""
    lineup, now = record.lineup, record.game.round
    alone = (sheet for sheet in record.sheets.values() if not sheet.stand_in)
    return [sheet for sheet in alone if now < (lineup.left_before(sheet.pk) or now + 1)]


def _when(game: Game, round_: int) -> str:
    return {game.round: "right now", game.round + 1: "next round"}.get(round_, "at the next set")


def _rounds(game: Game, usual: int) -> list[tuple[int, str]]:
    """The usual choice first."""
    choices = dict.fromkeys([usual, game.round, game.round + 1])
    return [(r, _when(game, r)) for r in choices if r <= (game.rules.rounds or r)]


def _free_people(record: Record) -> list[Member]:
    lineup, now = record.lineup, record.game.round
    tonight = [*record.labels, *(sheet.held_for for sheet in record.sheets.values())]
    found = Member.objects.filter(~Q(kind=Member.Kind.GUEST) | Q(pk__in=tonight), is_active=True)
    seated = [lineup.owner(sheet) for sheet in lineup.sheets if lineup.is_seated(sheet, now)]
    return by_name(found.exclude(pk__in=seated))


def _submit(
    request: Request, form: WhoForm, record: Record, do: Callable[[Member | None, int], None]
) -> bool:
    if not form.is_bound:
        return False
    offered = {pk for pk, _ in form.fields["who"].choices}  # type: ignore[attr-defined]
    form.fields["guest"].playing = {s.member for s in record.sheets.values()} - offered  # type: ignore[attr-defined]
    with saying_why_not(request, form), once(record.game.pk, form_id(request)) as first_time:
        if not first_time:  # Checked again, the form would ask about the guest that it added.
            return True
        if not form.is_valid():
            transaction.set_rollback(True)  # It hasn't been taken, and may be sent again.
            return False
        data = form.cleaned_data
        named = guests.save_guests([data["guest"]]) if data["guest"] else []
        do(next(iter(named or Member.objects.filter(pk=data["who"])), None), data["round"])
    return not form.errors


def _may_have_a_sub(member: Member, subs: list[TallySheet]) -> bool:
    """A sub who was called at the last minute is not down as keeping anyone's seat."""
    keeping = {sheet.held_for for sheet in subs if sheet.member != member.pk}
    return member.kind == Member.Kind.REGULAR and None in keeping and member.pk not in keeping


def arrive(request: Request, visitor: Visitor) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING)
    record = Record(game)
    people = _free_people(record)
    rounds = _rounds(game, latecomers_round(game.rules, record.soonest_round))
    form = WhoForm(sent(request), people=people, rounds=dict(rounds))
    regulars = Member.objects.filter(kind=Member.Kind.REGULAR).values_list("pk", flat=True)
    subs = [s for s in _subs_seats(record) if s.takes_over or s.member not in regulars]
    form.fields["sub"] = NumberChoice(
        [*((sheet.pk, sheet.name) for sheet in subs), (0, "No")],
        required=False,
        widget=forms.RadioSelect,
    )

    def come_in(member: Member | None, round_: int) -> None:
        if member is None:
            raise Refused("Choose who has come, or type her name.")
        sub = form.cleaned_data["sub"]
        if sub is None and _may_have_a_sub(member, subs):
            ask(form, "sub", f"One more thing: has a sub been keeping {member}’s seat?")
            transaction.set_rollback(True)
            return
        arrivals.arrive(
            night=visitor.night, member=member, round_=round_, sub_sheet=sub, by=request.user
        )
        messages.success(request, f"{member} comes in {_when(game, round_)}.")

    if _submit(request, form, record, come_in):
        return go(visitor, "host/")
    return page(request, visitor, "arrive", form=form, people=people, rounds=rounds, subs=subs)


def leave(request: Request, visitor: Visitor, sheet_id: int) -> HttpResponse:
    game = game_of(visitor, Stage.PLAYING)
    record = Record(game)
    sheet = record.sheets.get(sheet_id)
    no_show = sheet and record.lineup.may_be_no_show(game.rules, sheet_id, game.round)
    has_left = sheet and record.lineup.left_before(sheet_id)
    if not sheet or (has_left and not no_show):
        raise Refused("She has already left.")
    has_sheet = {pk for s in record.sheets.values() for pk in (s.member, s.held_for)}
    has_sheet -= {sheet.held_for} if no_show else set()
    people = [person for person in _free_people(record) if person.pk not in has_sheet]
    rounds = [] if has_left else _rounds(game, record.soonest_round)
    if no_show:
        # With nothing on her sheet yet, that is the likeliest.
        rounds.insert(0 if record.is_blank(sheet.pk) else len(rounds), (NO_SHOW, "she never came"))
    form = WhoForm(sent(request), people=people, rounds=dict(rounds))

    def go_home(sub: Member | None, round_: int) -> None:
        if round_ == NO_SHOW:
            arrivals.never_came(night=visitor.night, sheet_id=sheet_id, sub=sub, by=request.user)
            seat = f"{sub} has her seat, her sheet and her dues" if sub else "A ghost has her seat"
            messages.success(request, f"{sheet.name} is off tonight’s list. {seat}.")
            return
        stays = arrivals.leave(
            night=visitor.night, sheet_id=sheet_id, round_=round_, sub=sub, by=request.user
        )
        takes = f"{sub or 'A ghost'} takes {sheet.name}’s seat"
        said = f"{stays} plays on." if stays else f"{takes} {_when(game, round_)}."
        messages.success(request, said)

    if _submit(request, form, record, go_home):
        return go(visitor, "host/")
    return page(
        request,
        visitor,
        "leave",
        form=form,
        people=people,
        rounds=rounds,
        sheet=sheet,
        has_left=has_left,
    )
