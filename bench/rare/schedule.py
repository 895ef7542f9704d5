"""Between nights: answers, subs, links that need no sign-in, swaps and changes of plan."""

import datetime as dt

from .visit import Visit


def answers(vonda: Visit, n: int) -> None:
    night, gina = vonda.nights()[0], vonda.by(vonda.gina)
    gina.press("Say what I’m bringing", night, "/bring/", brings=f"Pie {n}")
    gina.press("Say “I’ll be late”", night, "answer=late")
    her = vonda.open(night).find(r'value="(\d+)"[^>]*>\s*Gina')[0]
    vonda.press("Answer for someone else", night, "answer=out", regular=her)
    seat = vonda.open(night).find(r"/seats/\d+/")[0]
    vonda.press("Say that no sub is needed", seat, "do=stop")
    vonda.press("Ask all the subs", seat, "do=ask")
    for what, who in {
        "Name a sub": {"sub": vonda.open(seat).find(r'value="(\d+)"[^>]*>\s*Claudia')[0]},
        "Name a friend as a sub": {"guest": "Pat Lindqvist"},
    }.items():
        vonda.press(what, seat, **who)
        vonda.press("Say that a sub can’t make it", seat, "do=drop_out")
    gina.press("", night, "answer=coming")
    gina.press("Dismiss a notice", gina.person.read("/"), "/dismiss/")
    gina.open("/money/", "/money/, as a member")


def links(vonda: Visit, n: int) -> None:
    night, holder = vonda.nights()[0], vonda.by()
    answer, sub = (
        vonda.person.read(f"{night}mailed/{whose}/").html
        for whose in ("answer_link/Gina", "sub_link/Angela")
    )
    holder.press("Say “I can’t come”, from an email", answer, "answer=out")
    holder.press("Accept a seat, from an email", sub, "reply=yes")
    holder.open(f"{sub}calendar.ics")
    holder.press("Give a seat back, from an email", sub, "reply=no")
    subs = vonda.person.read(f"{night}mailed/subs_link/all/").html
    holder.press("Accept a seat, from a text", subs, "sub")
    holder.open(f"{subs}calendar.ics")
    holder.press("", answer, "answer=coming")
    vonda.press("Make a calendar link", "/schedule/share/", "make=calendar_feed")
    vonda.press("Make the club link", "/schedule/share/", "make=club_link")
    for path in vonda.open("/schedule/share/").find(r"/club/[\w-]+/|/calendar/[\w-]+/bunco.ics"):
        holder.open(path)


def swaps(vonda: Visit, n: int) -> None:
    night = vonda.nights()[1]
    other = vonda.open(f"{night}swap/").find(r'name="other"\s+value="(\d+)"')[0]
    for what, page, button in (
        ("Take back a swap", f"{night}swap/", "withdraw"),
        ("Turn down a swap", night, "reply=no"),
        ("Accept a swap", night, "reply=yes"),
    ):
        vonda.press("Offer a swap", f"{night}swap/", other=other)
        vonda.press(what, page, button)


def planning(vonda: Visit, n: int) -> None:
    # Past the year's schedule, so that neither date is taken.
    date = dt.datetime.now(dt.UTC).date() + dt.timedelta(days=480 + 2 * n)
    vonda.press("Add an extra night", "/nights/add/", date=date)
    extra = vonda.nights()[-1]
    vonda.press("Move a night", f"{extra}edit/", date=date + dt.timedelta(days=1))
    vonda.press("Cancel a night", f"{extra}cancel/")
    vonda.press("Put a night back on", extra, "/restore/")
    page = vonda.open("/schedule/rotation/")
    turns = page.button().fields
    one, other, *_ = (name for name in turns if name.startswith("turn"))
    vonda.press("Change who hosts when", page, **{one: turns[other], other: turns[one]})
    vonda.press("Change the meeting day", "/schedule/pattern/", meets_weekday=2 + n % 2)
    her = vonda.open("/schedule/rotation/").find(r"/members/\d+/calendar/")[0]
    vonda.press("Put a regular on leave", her, leave_from=date, leave_until=date)
    vonda.press("End her leave", her, leave_until="")
