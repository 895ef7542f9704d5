import datetime as dt
import io
import re
import zipfile

import pytest
from openpyxl import Workbook

from members.roster import BadRoster
from members.roster.accents import garbled_word
from members.roster.files import read_file
from members.roster.reading import read_roster

PLAIN = """Name,Email,Phone,Birthday,Type
Renée Muñoz,renee@example.com,(202) 555-0101,March 14,Regular
Mary Ann O’Neil,,202-555-0102,,Regular
Angela Brooks,angela@example.com,,July 4,Sub
"""
PEOPLE = [
    ("Renée Muñoz", "regular", "renee@example.com", "(202) 555-0101", 3, 14),
    ("Mary Ann O’Neil", "regular", "", "(202) 555-0102", None, None),
    ("Angela Brooks", "sub", "angela@example.com", "", 7, 4),
]
SPELLINGS = {
    "semicolons": PLAIN.replace(",", ";"),
    "tabs": PLAIN.replace(",", "\t"),
    "old Mac line ends": PLAIN.replace("\n", "\r"),
    "title and blank rows": "Shady Creek, 2027\n,,,,\n" + PLAIN.replace("\n", "\r\n\r\n"),
    "total row": PLAIN + "Total,3,,,\nUpdated in January\n",
    "repeated row": PLAIN + PLAIN.splitlines()[1],
    "no headings": PLAIN.partition("\n")[2],
    "names apart, and a divider": """CELL #, Last Name, first_name, E-mail, B-day, Home Phone
+1 202.555.0101, Muñoz, Renée, Renee@Example.com, 3/14, 202-555-0199
n/a, O’Neil, Mary Ann, -, , 12025550102
--- SUBS ---
, Brooks, Angela, Angela <angela@example.com>, 7/4/1962
""",
    "last name first, days first": """Member;Sub?;Tel;Email;DOB
Muñoz, Renée;no;2025550101 (cell);renee@example.com;14.03.
O’Neil, Mary Ann;;202 555 0102;;
Brooks, Angela;X;;angela@example.com;04.07.1962
""",
    "headings again for the subs": """Regulars,Phone,Email,Birthday
Renée Muñoz,2025550101,renee@example.com,14-Mar
Mary Ann O’Neil,2025550102,,
Subs,Email,Birthday
Angela Brooks,angela@example.com,1962-07-04
Former members
Olive Gone,,
""",
}


def read(data):
    return read_roster(read_file(data.encode() if isinstance(data, str) else data))


def people(data):
    shown = ("email", "phone", "birthday_month", "birthday_day")
    return [(p.name, p.kind, *(p.details[d] for d in shown)) for p in read(data).people]


def workbook(**tabs):
    book, file = Workbook(), io.BytesIO()
    for title, rows in tabs.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_roster_is_taken_as_people_keep_it(spelling):
    assert people(SPELLINGS[spelling]) == PEOPLE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
def test_accents_survive_windows_and_mac(encoding):
    assert people(PLAIN.encode(encoding)) == PEOPLE


ACCENTED = (
    "José García, Renée Hall, Zoë Lund, María Cole, Ana Muñoz, Ann Pérez, Élise Roy, Anaïs Roy, "
    "Laís Silva, Ángela Ruiz, Sue Díaz, Greta Müller, Kay O’Neil, Eva Søndergaard, RENÉE HALL"
)


@pytest.mark.parametrize(("saved_on", "encoding"), [("windows", "cp1252"), ("mac", "mac_roman")])
@pytest.mark.parametrize("name", ACCENTED.split(", "))
def test_a_lone_accent_is_read_right_or_named_by_its_row(name, saved_on, encoding):
    data = f"Name\r\nKay Moss\r\n{name}\r\n".encode(encoding)
    assert read_roster(read_file(data, saved_on)).people[1].name == name
    try:
        result = read(data).people[1].name
    except BadRoster as bad:
        result = bad.problems[0]
    assert result == name or re.match("Row 3: “.+” looks like a misread accent", result)
    assert garbled_word(name) is None


def test_only_a_guessed_reading_is_doubted():
    assert people("Name\nŽana Łuczak-DeÁvila\n")[0][0] == "Žana Łuczak-DeÁvila"
    assert (
        garbled_word("Kay “Dot” Moss", "12 St. Mary’s Road – Apt 3", "Can’t eat jalapeños") is None
    )


def test_a_workbook_may_keep_subs_on_a_tab_and_phones_as_numbers():
    headings = ["Name", "Email", "Phone", "Birthday"]
    data = workbook(
        Scores=[["Name", "Wins"], ["Olive Gone", 12]],
        Sheet1=[
            headings,
            ["Renée Muñoz", "renee@example.com", 2025550101.0, dt.date(1962, 3, 14)],
            ["Mary Ann O’Neil", None, 2025550102],
        ],
        Subs=[headings, ["Angela Brooks", "angela@example.com", None, "Jul 4th"]],
    )
    assert people(data) == PEOPLE
    assert read(data).notes == ["The tab “Scores” was left out."]


def test_an_address_in_parts_is_joined_and_other_columns_are_named_as_left_out():
    roster = read(
        "Name,Street,City,State,Zip,Allergies,Spouse cell\n"
        "Gina,14 Alder Court,Boston,MA,2134,Nuts,202-555-0109"
    )
    details = roster.people[0].details
    assert details["address"] == "14 Alder Court, Boston, MA 02134"
    assert (details["food_notes"], details["phone"]) == ("Nuts", "")
    assert roster.notes == ["Columns left out: “Spouse cell”."]


def test_being_active_does_not_make_a_sub_a_regular():
    roster = read("No,Name,Status\n1,Gina,Active\n2,,\n,Subs - call in order,\n1,Angela,Active")
    assert [(p.name, p.kind) for p in roster.people] == [("Gina", "regular"), ("Angela", "sub")]


def test_a_pasted_list_needs_no_headings():
    gina, angela = read("1. Gina de la Cruz, 14 Alder Court, Boston\n2. Angela (sub)").people
    assert gina.details["last_name"] == "de la Cruz"
    assert gina.details["address"] == "14 Alder Court, Boston"
    assert (angela.name, angela.kind) == ("Angela", "sub")


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("Name,Email\n\nGina,gina@", "Row 3: “gina@” isn’t an email"),
        ("Name,Phone\nGina,555-0101", "Row 2: “555-0101” needs its area code"),
        ("Name,Phone\nGina,ask her mom", "Row 2: “ask her mom” isn’t a phone"),
        ("Name,Phone\nGina,2.02556E+09", "Row 2: “2.02556E+09” isn’t a phone"),
        ("Name,Phone\nGina,202-555-0101 or 202-555-0102", "more than one phone"),
        ("Name,Birthday\nGina,February 30", "Row 2: “February 30” isn’t a month and a day"),
        ("Name,Birthday\nGina,March 1962", "isn’t a month and a day"),
        ("Name,Birthday\nGina,3/14\nKay,14/3\nLois,3/4", "Row 4: the birthday “3/4” could be"),
        ("Name,Birthday\nGina,22719", "format the cell as a date"),
        ("Name,Type\nGina,maybe", "Row 2: “maybe” should say regular or sub"),
        ("Name,Email\n,gina@example.com", "Row 2: the name is missing"),
        ("Name,Address\nGina,14 Alder Court, Boston", "Row 2: there are more cells"),
        ('Name,Address\nGina,"14 Alder\nKay,', "Row 2: a cell here"),
        ("Name\n" + "G" * 41, "Row 2: the first name is over 40"),
        ("Name\nGina\ngina", "Row 3: gina is also on row 2"),
        ("Email,Phone,Birthday\na@example.com,,", "no column is headed Name"),
        ("Regulars\tSubs\nGina\tAngela", "two columns hold names"),
        ("Gina, Dorothy", "Row 1: “Dorothy” could be several things"),
        ("Gina 202-555-0101", "isn’t just a name"),
        ("Gina\nSubs: Angela", "Row 2: “Subs: Angela” isn’t just a name"),
        ("", "no names"),
        (b"\xd0\xcf\x11\xe0\0\0\0\1\2", "can’t be read"),
        (b"PK\x03\x04 torn", "can’t be read"),
    ],
)
def test_a_bad_cell_is_named_by_row_and_cause(text, problem):
    with pytest.raises(BadRoster) as bad:
        read(text)
    assert problem in bad.value.problems[0]


def test_two_thousand_people_and_two_megabytes_are_the_limits():
    names = "Name\n" + "".join(f"Player {n}\n" for n in range(2000))
    assert len(read(names).people) == 2000
    with pytest.raises(BadRoster, match="2,000 people"):
        read(names + "One More")
    with pytest.raises(BadRoster, match="2 MB"):
        read("Gina".ljust(2 * 2**20 + 1))


def test_a_small_workbook_that_unpacks_to_a_huge_one_is_refused():
    file = io.BytesIO(workbook(Members=[["Name"], ["Gina"]]))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", " " * 17 * 2**20)
    with pytest.raises(BadRoster, match="too big"):
        read(file.getvalue())
