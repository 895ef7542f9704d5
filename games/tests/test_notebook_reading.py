"""A notebook is read as people keep it, and a row that can't be read says why."""

import datetime as dt
import io
from contextlib import suppress
from random import Random

import pytest
from openpyxl import Workbook

from games.history.notebook.cells import WINNER, names_in
from games.history.notebook.reading import NOTEBOOK, read_notebook
from members.roster import BadRoster
from members.roster.files import read_file
from members.tests.test_roster_reading import workbook

TODAY = dt.date(2026, 6, 15)
KNOWN = {"gina", "torres, gina"}


def read(data, **options):
    data = data.encode() if isinstance(data, str) else data
    return read_notebook(read_file(data, kind=NOTEBOOK), TODAY, known=KNOWN, **options)


def nights(data, **options):
    book = read(data, **options)
    assert book.problems == []
    return [(n.when.stored, *(f"{x.prize}:{x.name}" for x in n.names)) for n in book.nights]


def dates(*rows, **options):
    lines = (row if row[:2] == "# " else f"{row}\tGina" for row in rows)
    text = "Date\tHostess\n" + "\n".join(line.removeprefix("# ") for line in lines)
    return " ".join(night[0] for night in nights(text, **options))


TWO_NIGHTS = [
    ("1997-03-11", ":Gina", "Most wins:Beth", "Most wins:Carol", "Most Buncos:Peg"),
    ("1997-04", ":Beth", "Most Buncos:Gina"),
]
SPELLINGS = {
    "a column for each prize": """Date,Hostess,Most wins,Most Buncos
3/11/97,Gina,Beth & Carol,Peg
April 1997,Beth,,Gina""",
    "a title, totals, money and shouting": """Shady Creek Bunco, since 1996
;;;
#;DATE;HOST;MOST WINS:;$;MOST BUNCOS;Dues paid
1;11-Mar-97;at Gina's;BETH/CAROL (tie);20;peg;Gina
2;Apr-97;Beth’s house;n/a;;Gina;Beth
Total;;;;20;;""",
    "one column of winners": """When\tWhere\tWinners
Tuesday, March 11th, 1997\tGina\tMost wins: Beth, Carol; Most Buncos: Peg
4/1997\tBeth\tGina (most buncos)""",
    "a line for each winner in one cell": """Date,Hostess,Winners
1997-03-11 00:00:00,Gina,"Beth and Carol - most wins
Most Buncos - Peg"
1997-04,Beth,Most Buncos = Gina""",
    "prizes with nothing between them": """Date,Hostess,Winners
3/11/97,Gina,Most wins: Beth w/ Carol / Most Buncos: Peg
4/?/97,Beth,Most Buncos Gina""",
    "numbered seasons, and a night called off": """Season,Date,First hostess,Most wins,Most Buncos
1,3/11/97,Gina,Beth & Carol,Peg
1,April 1997,Beth,no scores,Gina
1,May 1997,Peg (canceled),,""",
    "a row for each winner": """Date,Hostess,Prize,Winner,Amount
3/11/1997,Gina,Most wins,Beth,$10
,,Most wins,Carol,$10
3/11/1997,ditto,Most Buncos,Peg,$25
Apr 1997,Beth,Most Buncos,Gina,$25""",
    "a year heading, and months off": """1997,Hostess,Most wins,Most Buncos
February,No Bunco - snow,,
March 11,Gina,Beth + Carol,Peg
April,Beth,?,Gina
May,,,
June - summer off""",
    "year, month and day apart": """Year,Month,Day,Hostess,Most wins,Most Buncos
1997,3,11,Gina,Beth and Carol,Peg
,4,,Beth,-,Gina""",
    "typed with commas": """Date, Hostess, Winners
Tuesday, March 11, 1997, Gina, Most wins: Beth, Carol, Most Buncos: Peg
April, 1997, Beth, Most Buncos: Gina""",
    "typed with dashes and no headings": """Bunco 1997
March 11 - Gina - Most wins: Beth & Carol, Most Buncos: Peg
April - Beth - Most Buncos: Gina""",
    "the same rows twice, latest first": """Date,Hostess,Most wins,Most Buncos
April 1997,Beth,,Gina
3/11/97,Gina,Beth & Carol,Peg
Date,Hostess,Most Buncos
March 11 1997,Gina,Peg
April 1997,Beth,Gina""",
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_notebook_is_taken_as_people_keep_it(spelling):
    assert nights(SPELLINGS[spelling]) == TWO_NIGHTS


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            ["Mar '97", "12/99", "1/00", "2/01", "March 02"],
            "1997-03 1999-12 2000-01 2001-02 2002-03",
        ),
        (["Mar-11", "Apr-11"], "2011-03 2011-04"),
        (["# 2011", "March 11", "4/12"], "2011-03-11 2011-04-12"),
        (["# 2005", "April 12", "5/?/05", "June '05"], "2005-04-12 2005-05 2005-06"),
        (["March 97", "# 2005", "April 12"], "1997-03 2005-04-12"),
        (["# Bunco 1997", "March 97", "March 98", "March 01"], "1997-03 1998-03 2001-03"),
        (["# 2011", "Mar-11", "Apr-11"], "2011-03 2011-04"),
        (["# 1997-98 season", "Sept", "Dec", "Jan", "Aug"], "1997-09 1997-12 1998-01 1998-08"),
        (["# 1999–2000", "Feb", "Jan", "Nov"], "1999-11 2000-01 2000-02"),
        (["# 1997", "Jan", "Oct", "# 1998", "Dec", "Nov"], "1997-01 1997-10 1998-11 1998-12"),
        (["Nov 1997", "Dec", "Jan"], "1997-11 1997-12 1998-01"),
        (["3/4/98", "13/5/98"], "1998-04-03 1998-05-13"),
        (["3.4.1998", "19980513", "1998/6/9"], "1998-03-04 1998-05-13 1998-06-09"),
        (["3/1/1997", "4/1/1997", "5/1/1997"], "1997-03 1997-04 1997-05"),
        (["2/29/00", "May 2026", "June 2026", "6/16/26", "July 2026"], "2000-02-29 2026-05"),
    ],
)
def test_dates_need_no_day_and_may_take_their_year_from_above(rows, expected):
    assert dates(*rows) == expected


def test_a_season_on_every_row_runs_from_its_first_month():
    rows = "".join(f"97-98,{month},Gina\n" for month in ("Sept", "Jan", "July"))
    found = nights(f"Season,Month,Hostess\n{rows}")
    assert [night[0] for night in found] == ["1997-09", "1998-01", "1998-07"]


def test_she_is_asked_which_is_the_month_only_if_no_date_tells():
    assert read("3/4/98,Gina").order_unsure
    assert not read("3/4/98,Gina\n4/14/98,Beth").order_unsure
    assert dates("3/4/98", day_first=True) == "1998-04-03"


@pytest.mark.parametrize(
    ("cell", "expected"),
    [
        ("Gina (18), Beth - 17 wins, Peg $5", ["Gina 18", "Beth 17 wins", "Peg $5"]),
        ("Gina, 18", ["Gina 18"]),
        ("Tie: Gina tied with Mary-Jo O'Hara", ["Gina", "Mary-Jo O’Hara"]),
        ("Torres, Gina", ["Gina Torres"]),
        (
            "gina t., April de la Cruz (sub, from Ohio)",
            ["Gina T.", "April de la Cruz sub, from Ohio"],
        ),
        ("Most wins: tie - Gina & Beth; - Peg", ["Gina", "Beth", "Peg"]),
        ("nobody", []),
    ],
)
def test_names_are_told_from_what_is_written_beside_them(cell, expected):
    assert [f"{n.name} {n.detail}".strip() for n in names_in(cell, WINNER, KNOWN)] == expected


def test_only_a_prize_makes_a_winner_and_the_rest_is_a_note():
    text = """Date,Hostess,High,Wins,Dessert,Golden egg,Notes
Dec 1997 (Christmas),Gina,we forgot to write it down,18,Beth,Peg,Carol canceled"""
    [night] = read(text).nights
    assert [name.name for name in night.names] == ["Gina"]
    assert night.notes == [
        "Christmas",
        "High: we forgot to write it down",
        "Dessert: Beth",
        "Golden egg: Peg",
        "Carol canceled",
    ]
    assert nights(text, roles={"golden egg": "prize"}) == [("1997-12", ":Gina", "Golden egg:Peg")]


@pytest.mark.parametrize("cell", ["1. Beth 2. Peg", "$10 Peg", "Gina, 3 Kay", "a sub", "Ghost"])
def test_a_cell_that_is_not_plainly_names_is_kept_as_a_note(cell):
    [night] = read(f"Date\tHostess\tHigh\nMay 1997\tBeth\t{cell}").nights
    assert (night.who("High"), night.notes) == (set(), [f"High: {cell}"])


def test_a_heading_is_a_prize_by_its_meaning_and_not_by_one_word():
    text = """Date,Prizes bought by,Score keeper,Pot winner,Winners
May 1997,Gina,Beth,Peg,"High: Kay, Most baby Buncos: Sue\""""
    assert nights(text) == [("1997-05", "Pot winner:Peg", "High:Kay", "Most baby Buncos:Sue")]


def test_a_workbook_has_a_tab_for_each_year_and_its_dates_mean_what_they_show():
    book, file = Workbook(), io.BytesIO()
    book.active.append(["Name", "Birthday"])
    book.active.append(["Gina", dt.date(1960, 3, 4)])
    for title, date, shown in (
        ("1997", dt.date(1997, 3, 1), "mmm-yy"),
        ("1998", dt.date(2026, 3, 10), "d-mmm"),
        ("Later", dt.date(1999, 6, 1), "[$-F800]dddd, mmmm dd, yyyy"),
    ):
        sheet = book.create_sheet(title)
        sheet.append(["Date", "Hostess"])
        sheet.append([date, "Gina"])
        sheet["A2"].number_format = shown
    book.save(file)

    assert [night[0] for night in nights(file.getvalue())] == [
        "1997-03",
        "1998-03-10",
        "1999-06-01",
    ]
    assert read(file.getvalue()).passed_over[0].startswith("The tab “Sheet” has no dates")


def test_a_tab_of_dues_makes_no_nights():
    dues = [["Date", "Name", "Amount"], ["3/11/97", "Gina", 5], ["4/8/97", "Gina", 5]]
    data = workbook(Nights=[["Date", "Hostess"], ["3/11/97", "Gina"]], Dues=dues)
    assert nights(data) == [("1997-03-11", ":Gina")]


def test_two_nights_in_a_month_need_no_days():
    assert len(nights("May 1997,Gina,Beth\nMay 1997,Peg,Beth")) == 2


@pytest.mark.parametrize(
    ("rows", "problem"),
    [
        ("Summer 1998,Beth", "Row 3: “Summer 1998” isn’t a date."),
        ("35500,Beth", "Row 3: “35500” is only a number."),
        ("2/30/98,Beth", "Row 3: There is no such day as “2/30/98”."),
        ("3/11/1897,Beth", "Row 3: “3/11/1897” is before 1940."),
        ("3/11/97,Beth", "Row 3: March 11, 1997 is also on row 2, with other names."),
        ("May 1997 Beth Peg\nJuly 1997 no Bunco", "Row 3: “May 1997 Beth Peg” needs a comma"),
        (",Beth", "Row 3: “Beth” has no date."),
        (",,Beth", "Row 3: “Beth” has no date."),
        ("1998\nNov,Beth\nDec,Beth\nJan,Beth", "Row 6: Which year is “Jan” in?"),
        ("5/13/97,Beth," + "x" * 1001, "Row 3: A cell here has over 1,000 characters."),
    ],
    ids=lambda text: text[:20],
)
def test_a_row_that_cant_be_read_says_why_and_spoils_no_other(rows, problem):
    book = read(f"Date,Hostess,Most wins\n3/11/97,Gina,Peg\n{rows}")
    assert [said[: len(problem)] for said in book.problems] == [problem]
    assert [name.name for name in book.nights[0].names] == ["Gina", "Peg"]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("Name,Phone\nGina,555-0101", "no nights in it"),
        ("March,Gina\nApril,Beth", "Which year is “March” in?"),
        ("Month,1997,1998\nMarch,Gina,Beth", "no nights in it"),
        ("Date,Hostess,Date,Hostess\n3/11/97,Gina,3/10/98,Beth", "side by side"),
        ("3/11/97,Gina\n" * 5001, "5,000 rows"),
        ("".join(f"3/11/97,A{chr(0x4E00 + n)}\n" for n in range(1001)), "1,000 different"),
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_what_is_no_notebook_is_refused(text, why):
    with pytest.raises(BadRoster, match=why):
        read(text)


def test_no_jumble_of_cells_breaks_the_reader_or_outgrows_the_tables():
    bits = """Date Hostess Winners Prize Year Month Day Notes 1997 97-98 March 3/11 0 00 31 ’99 ² ٣
        Gina ß at ’s & and tie ( ) [ ] [0] : - , ; ditto $5 most wins off 99999999999 🎲"""
    pieces, rng, found = [*bits.split(), " ", " - ", "w" * 59], Random(1), 0

    def cell():
        return rng.choice(["", " "]).join(rng.choices(pieces, k=rng.choice([0, 1, 1, 2, 4])))

    for _ in range(600):
        rows = [[rng.choice(["May 1997", cell()]), *(cell() for _ in range(3))] for _ in range(4)]
        rows.insert(0, rng.choice([["Date", "Hostess", "Winners"], ["Month", cell()], []]))
        with suppress(BadRoster):
            for night in read("\n".join(map(rng.choice("\t,").join, rows))).nights:
                found += 1
                assert all(name.name and max(map(len, name)) <= 60 for name in night.names)
                assert dt.date(1940, 1, 1) <= dt.date(*night.when[:2], night.when.day or 1) <= TODAY
    assert found > 300


@pytest.mark.parametrize("place", ["Zoom", "on Zoom", "ONLINE", "The Clubhouse"])
def test_a_place_is_a_note_and_not_a_hostess(place):
    [night] = read(f"Date,Where,Most wins\n4/14/20,{place},Gina\n").nights
    assert (night.who(""), night.note) == (set(), f"Where: {place}")
