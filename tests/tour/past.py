"""The old notebook, the champions, and a member's year."""

from games.models import NotebookName, NotebookNight
from schedule.models import Night

from .steps import sample_club, tap, unfold, visit, who

ROWS = """Date,Hostess,Most wins,Most Buncos,Booby prize,Notes
1997
March 11,Vonda,Lorraine,Bartholomewina & Beth,Peg,Our very first night
April,Lorraine’s,Vonda (18 wins),Peg,,
July,No Bunco
Smarch,Peg,Beth
Dec 9,Bartholomewina,Vonda,Dot,Carol,Christmas party with the husbands
3/10/98,Peg,Beth,Vonda,Lorraine,
"""


def the_old_notebook(open_page):
    sample_club("before", years=1)
    vonda, her = who("Vonda"), who("Bartholomewina")
    page, last = open_page(vonda), Night.objects.filter(status=Night.Status.DONE).latest("date")
    yield from visit(page, "/history/notebook/")
    page.get_by_label("Or paste the rows").fill(ROWS)
    yield unfold(tap(page, "Look it over"))
    yield tap(page, "Bring in 4 nights")
    night, name = NotebookNight.objects.earliest("date").pk, NotebookName.objects.earliest("pk").pk
    yield from visit(page, "", "add/", "names/", f"names/{name}/", under="/history/notebook/")
    yield from visit(page, "", "remove/", "undo/", under=f"/history/notebook/{night}/")
    yield from visit(page, "champions/", f"players/{her.pk}/1997/", under="/history/")
    # As it is between one year's last night and the next one's first.
    Night.objects.filter(date__year=last.date.year).exclude(status=Night.Status.DONE).update(
        status=Night.Status.CANCELED
    )
    page = open_page(her)
    yield from visit(page, "/", "/history/", f"/history/players/{her.pk}/{last.date.year}/")
