"""The old notebook: brought in, put right, and taken out again."""

import calendar

from .visit import Visit

NAMES = ["Gina", "Beth", "Dorothy", "Lorraine", "Vonda", "Carol", "Peg"]
# Before any night of the oldest club that is timed.
YEARS = range(1960, 1990)


def the_old_notebook(vonda: Visit, n: int) -> None:
    page, what = "/history/notebook/", f"a notebook of {len(YEARS)} years"
    months = [f"{month} {year}" for year in YEARS for month in calendar.month_name[1:]]
    rows = ["Date,Hostess,Most wins,Most Buncos"] + [
        ",".join([month, *(NAMES[k * step % len(NAMES)] for step in (1, 2, 3))])
        for k, month in enumerate(months)
    ]
    preview = vonda.fetch(f"Look over {what}", page, {"rows": "\n".join(rows)}, 'name="checked"')
    season = vonda.press(f"Bring in {what}", preview.page, "bring").location
    night = vonda.open(season, "A season from the notebook").find(rf"{page}\d+/")[0]
    vonda.open("/history/champions/", "Champions, with a notebook")
    vonda.press("Correct an old night", night, note=f"Snow, {n} feet of it")
    vonda.press("Remove an old night", f"{night}remove/")
    name = vonda.open(f"{page}names/").find(rf"{page}names/\d+/")[0]
    vonda.press("Correct a name in the notebook", name, name="Bethany")
    vonda.press("Write in an old night", f"{page}add/", date="May 1959", hostess="Peg")
    for lot in vonda.open(page).find(rf"{page}\d+/undo/"):
        vonda.press("Remove what came in together", lot)
