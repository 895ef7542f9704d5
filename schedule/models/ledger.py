"""The club's books. Entries are the record; accounts and tabs are running totals of them.

Only `schedule.money.ledger.post` writes any of these.
"""

from django.db import models
from django.db.models import F, Q

from members.models import Member

from .night import Night

KITTY = "kitty"
# What has been raised for causes, and not yet sent to them.
CAUSES = "causes"


class Method(models.TextChoices):
    """How money enters or leaves. The outside world has one account for each, of the same name."""

    CASH = "cash", "Cash"
    CHECK = "check", "Check"
    VENMO = "venmo", "Venmo"
    PAYPAL = "paypal", "PayPal"
    CASH_APP = "cashapp", "Cash App"
    ZELLE = "zelle", "Zelle"
    # While the club names no service.
    APP = "app", "Payment app"


class Account(models.Model):
    # "kitty", "causes", "member:12", "basket:7" (a night's id), or a `Method`.
    name = models.CharField(max_length=30, primary_key=True)
    # Cents in less cents out. A member who owes is below zero.
    balance = models.BigIntegerField(default=0)
    # The part of a member's balance that is prizes not yet handed over. It never pays her dues.
    prizes = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    @property
    def credit(self) -> int:
        """What a member has paid ahead. Below zero, she owes."""
        return self.balance - self.prizes


class Entry(models.Model):
    """An amount moved from one account to another. Postgres refuses to change or delete one."""

    class Kind(models.TextChoices):
        DUES = "dues", "Dues"
        SEAT = "seat", "Dues"
        PAYMENT = "payment", "Payment"
        FOR_FRIEND = "for_friend", "Paid for a friend"
        REFUND = "refund", "Refund"
        WAIVED = "waived", "Dues waived"
        FORGIVEN = "forgiven", "Waived, and covered by the kitty"
        PRIZE = "prize", "Prize won"
        HANDED = "handed", "Prize handed over"
        DONATED = "donated", "Prize given to the kitty"
        RETURNED = "returned", "Prize given back"
        HOSTING = "hosting", "For the hostess"
        RAISED = "raised", "Raised for a cause"
        DONATION = "donation", "Donation to a cause"
        SENT = "sent", "Sent to a cause"
        GIFT_MONEY = "gift_money", "Money for gifts"
        CHANGE = "change", "Gift money returned"
        REPAID = "repaid", "Repaid for gifts"
        CAUSE = "cause", "Given to a cause"
        PAID_OUT = "paid_out", "Prizes of a night with no scores"
        LEFTOVER = "leftover", "Left in the basket"
        SHORTFALL = "shortfall", "Basket topped up"
        OPENING = "opening", "Opening balance"
        SPENT = "spent", "Spending"
        GIFT = "gift", "Added to the kitty"
        COUNTED = "counted", "Difference found by counting"
        MOVED = "moved", "Money moved"

    kind = models.CharField(max_length=10, choices=Kind)
    source = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    target = models.ForeignKey(Account, models.PROTECT, related_name="+", db_index=False)
    cents = models.PositiveIntegerField()
    # Whom and which night it is about, if any.
    member = models.ForeignKey(Member, models.PROTECT, null=True, blank=True, related_name="+")
    night = models.ForeignKey(Night, models.PROTECT, null=True, blank=True, related_name="+")
    memo = models.CharField(max_length=200, blank=True)
    reverses = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="reversal"
    )
    # The entries of one tap share an action, so it is taken once and undone whole.
    # Entries that follow from the club's rules have none.
    action = models.CharField(max_length=60, blank=True, db_index=True)
    part = models.PositiveSmallIntegerField(default=0)
    # None when dues fell due by themselves.
    by = models.ForeignKey(
        Member, models.PROTECT, null=True, blank=True, related_name="+", db_index=False
    )
    at = models.DateTimeField()
    # When the money moved: the club's own date at that moment, unless an earlier one was given.
    date = models.DateField(db_index=True)

    class Meta:
        verbose_name_plural = "entries"
        constraints = (
            models.CheckConstraint(condition=Q(cents__gt=0), name="entry_moves_something"),
            models.CheckConstraint(condition=~Q(source=F("target")), name="entry_has_two_accounts"),
            models.UniqueConstraint(
                fields=["action", "part"], condition=~Q(action=""), name="action_taken_once"
            ),
        )
        indexes = (
            models.Index(fields=["source", "date"], name="entries_from"),
            models.Index(fields=["target", "date"], name="entries_to"),
        )

    def __str__(self) -> str:
        return f"{self.kind}: {self.cents} from {self.source_id} to {self.target_id}"

    @property
    def title(self) -> str:
        title = self.Kind(self.kind).label
        return f"Undone: {title[0].lower()}{title[1:]}" if self.reverses_id else title

    @property
    def method(self) -> Method | None:
        ends = (self.source_id, self.target_id)
        return next((method for method in Method if method in ends), None)

    def change_to(self, account: str) -> int:
        return self.cents * ((self.target_id == account) - (self.source_id == account))


# Tabs that were exactly met hold no debt, and are nearly all of them.
UNSETTLED = ~Q(dues=F("waived") + F("paid")) | Q(taken__gt=F("won"))


class Tab(models.Model):
    """One member's totals for one night, in cents."""

    member = models.ForeignKey(Member, models.PROTECT, related_name="+")
    night = models.ForeignKey(Night, models.PROTECT, related_name="+", db_index=False)
    dues = models.BigIntegerField(default=0)
    waived = models.BigIntegerField(default=0)
    # Only what she paid for this night in particular.
    paid = models.BigIntegerField(default=0)
    won = models.BigIntegerField(default=0)
    # Prize money that was handed to her, or that she gave to the kitty.
    taken = models.BigIntegerField(default=0)

    class Meta:
        constraints = (models.UniqueConstraint(fields=["night", "member"], name="one_tab"),)
        indexes = (
            models.Index(fields=["member"], condition=Q(won__gt=F("taken")), name="prizes_waiting"),
            models.Index(fields=["member"], condition=UNSETTLED, name="unsettled_tabs"),
        )

    def __str__(self) -> str:
        return f"{self.member}’s tab"

    @property
    def waiting(self) -> int:
        return max(0, self.won - self.taken)

    @property
    def overpaid(self) -> int:
        """Prize money she took that a correction has since given to someone else."""
        return max(0, self.taken - self.won)
