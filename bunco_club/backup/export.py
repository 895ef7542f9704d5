"""Every record as CSV, a file for each kind, so that the club's history outlives this program."""

import datetime as dt
import json
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from django.apps import apps
from django.contrib.postgres.fields import ArrayField
from django.db.models import DateTimeField, Field, JSONField, Model, Value
from django.utils.text import slugify

from bunco_club.server.versions import OUR_APPS
from games.models import Game, NotebookNight, Receipt, Seating, Sheet
from games.record.reading import Record
from games.record.snapshot import snapshot
from games.rules.measures import extra_columns
from members.models import (
    Club,
    Device,
    Knock,
    Link,
    LinkRequest,
    MailAccount,
    Member,
    Message,
    Picture,
    RemovedPicture,
    Story,
)
from members.spreadsheets import csv_bytes
from schedule.models import Account, Entry, Errand, Night, Photo, Tab
from schedule.money.export import ledger_rows

# Ways in, and what holds them.
KEYS = {Device, Knock, Link, LinkRequest, MailAccount, Message, Errand}
IN_THE_LEDGER = {Entry, Account, Tab}
NOT_FOR_PEOPLE = {Receipt, Picture, RemovedPicture}
# From each of these, the way to the date of its night.
DATED: dict[Any, str] = {
    Night: "date",
    NotebookNight: "date",
    Game: "night__date",
    Sheet: "game__night__date",
    Seating: "game__night__date",
}
LEFT_OUT_FIELDS = {"password", "last_login"}
PHOTOS = "photos"


def files(club: Club) -> dict[str, bytes]:
    """Each file's name and contents, with times in the club's own zone."""
    with snapshot():  # The files agree though people play on.
        names = {member.pk: member.full_name for member in Member.objects.all()}
        tables = {_file_name(model): _rows(model, names, club.zone) for model in models()}
        tables["sheets.csv"] = _sheets(names)
        tables["ledger.csv"] = ledger_rows()
        return {name: csv_bytes(rows) for name, rows in tables.items()}


def photos() -> Iterator[tuple[str, bytes]]:
    """One at a time. A name says what it shows, and ends in the id that the spreadsheets give."""
    of_nights = Photo.objects.values_list("picture", "night__date")
    faces = Member.objects.exclude(face=None).values_list("face", "label")
    story = Story.objects.exclude(picture=None).values_list("picture", Value("our story"))
    for picture, shows in (*of_nights, *faces, *story):
        for jpeg in Picture.objects.filter(pk=picture).values_list("large", flat=True):
            yield f"{PHOTOS}/{slugify(str(shows)) or 'face'}-{picture}.jpg", bytes(jpeg)


def _file_name(model: type[Model]) -> str:
    return f"{slugify(model._meta.verbose_name_plural or '')}.csv"


def models() -> list[type[Model]]:
    return [
        model
        for app in OUR_APPS
        for model in apps.get_app_config(app).get_models(include_auto_created=True)
        if (model._meta.auto_created or model) not in KEYS | IN_THE_LEDGER | NOT_FOR_PEOPLE
    ]


def _rows(model: type[Model], names: dict[int, str], zone: dt.tzinfo) -> Iterator[Sequence[object]]:
    """A member appears by number, which is certain, and then by name, which is readable."""
    fields = [field for field in model._meta.concrete_fields if field.name not in LEFT_OUT_FIELDS]
    people = [at for at, field in enumerate(fields) if field.related_model is Member]
    columns = [field.attname for field in fields]
    nights = [f"{f.name}__{DATED[f.related_model]}" for f in fields if f.related_model in DATED]
    date = [] if "date" in columns else nights[:1]
    helpers = [columns.index("co_hostess_ids")] if model is Night else []
    named = [*(fields[at].name for at in people), *["co_hostesses"] * len(helpers)]
    worded = [(at, say) for at, field in enumerate(fields) if (say := _wording(field, zone))]
    yield [*columns, *["date"] * len(date), *named]
    for row in model._base_manager.order_by("pk").values_list(*columns, *date).iterator():
        together = ("; ".join(names[pk] for pk in row[at]) for at in helpers)
        cells = [*row, *(names.get(row[at]) for at in people), *together]
        for at, say in worded:
            cells[at] = None if row[at] is None else say(row[at])
        yield cells


def _sheets(names: dict[int, str]) -> Iterator[Sequence[object]]:
    """With the totals that each shows, which are worked out and not stored."""
    games = list(Game.objects.select_related("night").order_by("night__date", "pk"))
    # A column for whatever any night has counted, by its latest name.
    extras = {m.key: m.many for game in games for m in extra_columns(game.rules)}
    counts = "wins", "losses", "buncos", *extras.values()
    yield ["id", "game_id", "date", "member_id", "member", *counts, "typed", "pays"]
    for game in games:
        record, counted = Record(game), {measure.key for measure in extra_columns(game.rules)}
        for pk, sheet in record.sheets.items():
            whose, totals = (
                (game.pk, game.night.date, sheet.member, names[sheet.member]),
                record.totals[pk],
            )
            more = (totals.value(key) if key in counted else None for key in extras)
            yield [pk, *whose, *totals[:3], *more, bool(sheet.typed), sheet.pays]


def _wording(field: "Field[Any, Any]", zone: dt.tzinfo) -> Callable[[Any], str] | None:
    """Chosen once for a column, since thirty years on pads have seven million cells."""
    match field:
        case DateTimeField():
            return lambda at: at.astimezone(zone).isoformat(" ", "seconds")
        case JSONField() | ArrayField():
            return json.JSONEncoder(ensure_ascii=False, sort_keys=True).encode
    return None
