"""What a restore must not take back: a password changed, a link stopped, an email sent."""

import datetime as dt
from dataclasses import dataclass
from typing import Any

import psycopg
from psycopg.rows import dict_row
from psycopg.sql import SQL, Identifier

from bunco_club.backup import archive
from games.record.restored import start_over
from members.models import Club, Link, MailAccount, Member, Message, Picture, RemovedPicture
from members.names import and_list

Row = dict[str, Any]

SIGN_IN = ("is_organizer", "username", "password", "sign_in_changed_at")
LONG_AGO = dt.datetime.min.replace(tzinfo=dt.UTC)


@dataclass(frozen=True)
class Replaced:
    """The club that a restore replaces. Plain rows, since its tables may be of any version."""

    members: list[Row]
    links: list[Row]
    messages: list[Row]
    highest_version: int
    clubs: list[Row]
    mail_accounts: list[Row]
    removed_pictures: list[Row]


def read(connection: psycopg.Connection[Any]) -> Replaced:
    tables = archive.our_tables(connection)

    def rows(table: str, which: str = "") -> list[Row]:
        query = SQL("SELECT * FROM {} " + which).format(Identifier(table))
        cursor = connection.cursor(row_factory=dict_row)
        return cursor.execute(query).fetchall() if table in tables else []

    return Replaced(
        members=rows("members_member"),
        clubs=rows("members_club"),
        mail_accounts=rows("members_mailaccount"),
        removed_pictures=rows("members_removedpicture"),
        links=rows("members_link", "WHERE revoked_at IS NOT NULL"),
        messages=rows("members_message", "WHERE sent_at IS NOT NULL"),
        highest_version=max((game["version"] for game in rows("games_game")), default=0),
    )


def apply(replaced: Replaced) -> list[str]:
    """Call once the backup is in. Returns what whoever restored it should know."""
    start_over(above=replaced.highest_version)
    # Even those that this backup lacks, so that restoring a later one can't revive them.
    Link.objects.bulk_create(
        [Link(**_only(link, "token", "purpose", "revoked_at")) for link in replaced.links],
        update_conflicts=True,
        unique_fields=["token"],
        update_fields=["revoked_at"],
    )
    MailAccount.objects.bulk_create(MailAccount(**row) for row in replaced.mail_accounts)
    removed = (RemovedPicture(**row) for row in replaced.removed_pictures)
    RemovedPicture.objects.bulk_create(removed, ignore_conflicts=True)
    RemovedPicture.objects.filter(pk__in=Picture.objects.values("pk")).delete()
    for sent in replaced.messages:
        unsent = Message.objects.filter(**_only(sent, "key", "created_at"), sent_at=None)
        unsent.update(sent_at=sent["sent_at"], send_at=None)
    people = _same_people(replaced.members)
    _keep_sign_ins(people)
    notes = []
    if back := [her.label for her, row in people if her.can_sign_in and not row["is_active"]]:
        notes.append(f"Retired since that backup, and now in the club again: {and_list(back)}.")
    club = Club.objects.exclude(pay_by="").first()
    if club and any(row.get("pay_to") != club.pay_to for row in replaced.clubs):
        notes.append(f"As in that backup, dues now go to {club.pay_handle}. Check that.")
    organizers = Member.objects.filter(is_organizer=True)
    if people and not any(her.has_usable_password() for her in organizers):
        notes.append("No organizer has a password. To let one in, run: signin_link NAME")
    return notes


def _same_people(rows: list[Row]) -> list[tuple[Member, Row]]:
    restored = Member.objects.in_bulk()
    pairs = [(restored[row["id"]], row) for row in rows if row["id"] in restored]
    # Everyone's password is stored with random letters, so another club shares none of them.
    # Then only an organizer with the same sign-in name is taken to be the same person.
    if not any(her.password == row["password"] for her, row in pairs):
        return [
            (her, row)
            for her, row in pairs
            if row.get("sign_in_changed_at") and her.username and her.username == row["username"]
        ]
    marks = ("first_name", "last_name", "email", "username")
    return [
        (her, row)
        for her, row in pairs
        if any(row[mark] and row[mark] == getattr(her, mark) for mark in marks)
    ]


def _keep_sign_ins(people: list[tuple[Member, Row]]) -> None:
    """An organizer or treasurer keeps her later way in: the backup's, if it was made elsewhere."""
    for her, row in people:
        later = (row.get("sign_in_changed_at") or LONG_AGO) >= (her.sign_in_changed_at or LONG_AGO)
        role = {"is_treasurer": row.get("is_treasurer", False)}
        keeps_money = row["is_organizer"] or role["is_treasurer"]
        if later and her.can_sign_in and (her.keeps_money or keeps_money):
            if row["username"]:
                Member.objects.filter(username=row["username"]).update(username=None)
            email = row["email"] if keeps_money else her.email
            Member.objects.filter(pk=her.pk).update(**_only(row, *SIGN_IN), **role, email=email)
    # Those who run the club now joined after the backup, and someone has to run it.
    if not Member.objects.filter(is_organizer=True).exists():
        former = [her.pk for her, _ in people if her.is_organizer]
        Member.objects.filter(pk__in=former).update(is_organizer=True)


def _only(row: Row, *columns: str) -> Row:
    return {column: row.get(column) for column in columns}
