"""A list that is being looked over. It travels with the page, so nothing is kept meanwhile."""

import base64
from dataclasses import asdict, dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Self

from django.core import signing
from django.db.models import Max

from members.models import Member

from . import BadRoster
from .files import ROSTER, Kind, Sheet, read_file, read_text
from .layout import chosen_tabs
from .reading import Person, Roster, read_roster

LEFT_OUT = "out"


@dataclass
class Source:
    """The file or text, and what she has said of how to read it."""

    kind: ClassVar[Kind]

    pasted: str = ""
    # In base 64.
    file: str = ""
    saved_on: str = ""
    tabs: list[str] = field(default_factory=list)

    @classmethod
    def of_file(cls, data: bytes) -> Self:
        return cls(file=base64.b64encode(data).decode())

    @classmethod
    def unseal(cls, sealed: str) -> Self:
        try:
            return cls(**signing.loads(sealed, salt=cls.__module__))
        except signing.BadSignature as error:
            raise BadRoster("That preview is out of date. Please choose the list again.") from error

    def sealed(self) -> str:
        return signing.dumps(asdict(self), salt=self.__module__, compress=True)

    @cached_property
    def sheets(self) -> list[Sheet]:
        if not self.file:
            return read_text(self.pasted, self.kind)
        return read_file(base64.b64decode(self.file), self.saved_on, self.kind)

    @property
    def chosen(self) -> list[Sheet]:
        return [sheet for sheet in self.sheets if sheet.title in self.tabs] or self.sheets


@dataclass
class Draft(Source):
    kind = ROSTER

    skip_bad_rows: bool = False
    # By row, the fields of its `Person` that she has set. The kind may be LEFT_OUT.
    choices: dict[str, dict[str, Any]] = field(default_factory=dict)

    @property
    def chosen(self) -> list[Sheet]:
        return chosen_tabs(self.sheets, self.tabs)

    @cached_property
    def roster(self) -> Roster:
        return read_roster(self.sheets, tabs=self.tabs, skip_bad_rows=self.skip_bad_rows)

    def rows(self) -> list[Person]:
        return [her._replace(**self.choices.get(her.where, {})) for her in self.roster.people]

    def people(self) -> list[Person]:
        return [person for person in self.rows() if person.kind != LEFT_OUT]

    def choose(self, where: str, **choice: Any) -> None:
        self.choices[where] = self.choices.get(where, {}) | choice

    def identify(self, where: str, member: Member | None) -> None:
        """Say whose row it is: a member's, or someone new's."""
        self.choose(where, same_as=member.pk if member else 0, new_after=0 if member else newest())

    def free(self, member: Member) -> None:
        """Take back what was said of her, so that another row can be hers."""
        for choice in self.choices.values():
            if choice.get("same_as") == member.pk:
                del choice["same_as"]


def newest() -> int:
    """For `Person.new_after`."""
    return Member.objects.aggregate(pk=Max("pk"))["pk"] or 0
