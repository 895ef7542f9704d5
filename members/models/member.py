import datetime as dt

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from members.birthdays import Birthday

from .mail_account import mail_is_on
from .picture import Picture


class MemberManager(BaseUserManager["Member"]):
    def listed(self) -> models.QuerySet["Member"]:
        """Everyone but those who were deleted, and whose names only the ledger still needs."""
        return self.exclude(kind=Member.Kind.GUEST, is_active=False)

    def organizers(self) -> models.QuerySet["Member"]:
        return self.filter(is_organizer=True, is_active=True)

    def money_keepers(self) -> models.QuerySet["Member"]:
        return self.filter(models.Q(is_organizer=True) | models.Q(is_treasurer=True))


class Member(AbstractBaseUser):
    """Anyone who has played or may play."""

    class Kind(models.TextChoices):
        REGULAR = "regular"
        SUB = "sub"
        GUEST = "guest"

    first_name = models.CharField(max_length=40)
    last_name = models.CharField(max_length=40, blank=True)
    # What screens call her: "Gina", or "Gina T." when there are two. Kept by `relabel`.
    label = models.CharField(max_length=90, editable=False)
    # What she was called before, one name a line, so that an old list still finds her.
    other_names = models.TextField(blank=True, editable=False)
    kind = models.CharField(max_length=7, choices=Kind, default=Kind.REGULAR)
    is_organizer = models.BooleanField(default=False)
    is_treasurer = models.BooleanField(default=False)
    is_active = models.BooleanField(default=True)
    username = models.CharField(max_length=60, unique=True, null=True, blank=True)
    # When her way in as an organizer or treasurer last changed. A restore keeps the later one.
    sign_in_changed_at = models.DateTimeField(null=True, blank=True, editable=False)
    email = models.EmailField(blank=True)
    # As people read it: "(202) 555-0101". See `members.phones`.
    phone = models.CharField(max_length=40, blank=True)
    address = models.CharField(max_length=200, blank=True)
    birthday_month = models.PositiveSmallIntegerField(null=True, blank=True)
    birthday_day = models.PositiveSmallIntegerField(null=True, blank=True)
    food_notes = models.CharField(max_length=200, blank=True)
    face = models.OneToOneField(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
    wants_reminders = models.BooleanField(default=True)
    # The month that she always hosts, or `NEVER`. None if she takes her turn like anyone else.
    hosts_in = models.PositiveSmallIntegerField(null=True, blank=True)
    # The first and last days of her leave.
    leave_from = models.DateField(null=True, blank=True)
    leave_until = models.DateField(null=True, blank=True)

    objects = MemberManager()

    NEVER = 0
    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.label

    def is_on_leave(self, date: dt.date) -> bool:
        first, last = self.leave_from, self.leave_until
        return bool(first and last and first <= date <= last)

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.last_name}".strip()

    @property
    def initials(self) -> str:
        return f"{self.label[:1]}{self.last_name[:1]}".upper()

    @property
    def birthday(self) -> str:
        month, day = self.birthday_month, self.birthday_day
        return str(Birthday(month, day)) if month and day else ""

    @property
    def long_label(self) -> str:
        """Her full name, with whatever tells her from a namesake."""
        return self.label if self.full_name in self.label else self.full_name

    @property
    def names(self) -> list[str]:
        return [self.full_name, *self.other_names.splitlines()]

    @property
    def standing(self) -> str:
        if not self.is_active:
            return "a former member"
        return f"a {self.kind}"

    @property
    def keeps_money(self) -> bool:
        return self.is_organizer or self.is_treasurer

    @property
    def can_sign_in(self) -> bool:
        return self.is_active and self.kind != self.Kind.GUEST

    @property
    def can_be_emailed(self) -> bool:
        return bool(self.email and self.is_active and mail_is_on())
