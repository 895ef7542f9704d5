"""The sample club's members. Every name, address and number is made up."""

from itertools import product

from members.models import Member
from members.names import relabel
from members.people import new_member

REGULARS = [
    "Vonda Reed",
    "Gina Torres",
    "Bridget Walsh",
    "Dorothy Hale",
    "Carol Jensen",
    "Elaine Park",
    "Faye Okafor",
    "Helen Marsh",
    "Irene Castillo",
    "Joyce Whitfield",
    "Kay Lindgren",
    "Lois Bennett",
]
SUBS = ["Angela Brooks", "Claudia Nguyen"]
_MORE_FIRST = [
    "Marge",
    "Nora",
    "Opal",
    "Peggy",
    "Rita",
    "Sylvia",
    "Tess",
    "Uma",
    "Vivian",
    "Wanda",
    "Zoe",
]
_MORE_LAST = ["Abbott", "Bloom", "Chen", "Diaz", "Ellis", "Frost", "Greene", "Haddad"]
_STREETS = ["Alder Court", "Shady Creek Drive", "Birch Lane", "Old Mill Road", "Quail Run"]
_FOOD = {3: "No nuts, please", 6: "Vegetarian"}


def add_people(players: int) -> tuple[list[Member], list[Member]]:
    """The regulars, with the organizer first, and the subs."""
    more = [f"{first} {last}" for last, first in product(_MORE_LAST, _MORE_FIRST)]
    names = [*[*REGULARS, *more][:players], *SUBS]
    people = [
        new_member(
            name=name,
            kind=Member.Kind.SUB if name in SUBS else Member.Kind.REGULAR,
            email=f"{name.lower().replace(' ', '.')}@example.com",
            # 555-0100 to 555-0199 are set aside for fiction.
            phone=f"({202 if n < 100 else 301}) 555-01{n % 100:02}",
            address=f"{12 + n * 17} {_STREETS[n % len(_STREETS)]}",
            birthday_month=n * 5 % 12 + 1,
            birthday_day=n * 11 % 28 + 1,
            food_notes=_FOOD.get(n, ""),
        )
        for n, name in enumerate(names)
    ]
    people[0].is_organizer, people[0].username = True, "vonda"
    Member.objects.bulk_create(people)
    relabel()
    saved = list(Member.objects.order_by("pk"))
    return saved[:players], saved[players:]
