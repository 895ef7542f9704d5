"""Who runs the club. Only organizers have a sign-in name and password, and there is always one."""

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.utils import timezone

from members.access import Refused
from members.models import Member

from . import links

# A Postgres channel, so that screens that are already open lose their access at once too.
SIGNED_OUT = "bunco_signed_out"


@transaction.atomic
def make_organizer(member: Member, *, username: str, password: str, email: str) -> None:
    """Whoever held one of her links may be signed in as her, or have changed her email.

    So she starts afresh: the email is confirmed here, and a new password ends every sign-in.
    """
    member.refresh_from_db(from_queryset=Member.objects.select_for_update(no_key=True))
    if member.is_organizer:
        raise Refused(f"{member.label} is already an organizer.")
    if not member.can_sign_in:
        raise Refused("Only a current regular or sub can be an organizer.")
    member.is_organizer, member.email = True, email
    member.save(update_fields=["is_organizer", "email"])
    set_sign_in(member, username=username, password=password)


@transaction.atomic
def set_sign_in(member: Member, *, username: str, password: str) -> None:
    member.username, member.sign_in_changed_at = username, timezone.now()
    member.set_password(password)
    member.save(update_fields=["username", "password", "sign_in_changed_at"])
    links.revoke(member)
    recheck_open_screens()


def email_changed(member: Member, *, by: Member) -> None:
    """Stop the links that may have gone to the wrong person. `member` still has her old email."""
    if member.keeps_money:
        Member.objects.filter(pk=member.pk).update(sign_in_changed_at=timezone.now())
    if by.pk == member.pk:
        links.revoke_unused_emails(member)  # She is in, so the link that she used did reach her.
    elif member.email:
        links.revoke(member)


@transaction.atomic
def step_down(member: Member) -> None:
    # Locking them all keeps two organizers from removing each other at the same moment.
    organizers = Member.objects.organizers().order_by("pk")
    ids = list(organizers.select_for_update(no_key=True).values_list("pk", flat=True))
    if member.pk not in ids:
        return
    if len(ids) == 1:
        raise Refused(f"{member.label} is the only organizer. Name another organizer first.")
    member.is_organizer, member.username, member.sign_in_changed_at = False, None, timezone.now()
    member.save(update_fields=["is_organizer", "username", "sign_in_changed_at"])
    sign_out_everywhere(member)
    # She may have kept a link that she made for another organizer, or for the treasurer.
    for other in Member.objects.money_keepers():
        links.revoke(other)


def sign_out_everywhere(member: Member) -> None:
    """A sign-in lasts only while her password is unchanged, and only an organizer's is real."""
    if member.is_organizer:
        for session in Session.objects.all():
            if session.get_decoded().get(SESSION_KEY) == str(member.pk):
                session.delete()
    else:
        member.set_unusable_password()
        member.save(update_fields=["password"])
    links.revoke(member)
    recheck_open_screens()


def recheck_open_screens() -> None:
    with connection.cursor() as cursor:
        cursor.execute(f"NOTIFY {SIGNED_OUT}")
