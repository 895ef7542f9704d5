"""The read behind home and the schedule, where the ORM would take longer than Postgres does."""

import datetime as dt
from typing import Any

from django.db import connection

Row = dict[str, Any]


def nights(since: dt.date, also: int | None) -> list[Row]:
    """With any night in play, and the last to have been closed. Each has its `keepers`, if any."""
    sql = """
        SELECT *, (
            SELECT json_agg(k ORDER BY id) FROM schedule_keeper k WHERE night_id = schedule_night.id
        ) AS keepers
        FROM schedule_night WHERE date >= %s OR status = 'playing' OR id = %s OR id = (
            SELECT id FROM schedule_night WHERE status = 'done'
            ORDER BY date DESC, id DESC LIMIT 1
        ) ORDER BY date, id
    """
    return _rows(sql, since, also)


def seats(night_ids: list[int]) -> list[Row]:
    return _rows("SELECT * FROM schedule_seat WHERE night_id = ANY(%s) ORDER BY id", night_ids)


def people(ids: list[int], me: int) -> tuple[list[Row], Row]:
    """These people, and what else the page must know, which rides along to save a query."""
    sql = """
        SELECT id, label, kind, is_active, address, phone, last_name, face_id,
            ARRAY(SELECT night_id FROM schedule_decline WHERE sub_id = %s) AS declined,
            EXISTS (SELECT FROM schedule_errand WHERE sender_id = %s) AS has_errands,
            (SELECT count(*) FROM members_member WHERE is_active AND kind = 'regular') AS regulars
        FROM members_member WHERE id = ANY(%s)
    """
    rows = _rows(sql, me, me, [me, *ids])
    return [dict(list(row.items())[:8]) for row in rows], rows[0]


def notices(member_id: int, now: dt.datetime) -> list[Row]:
    fresh = "SELECT * FROM members_message WHERE to_id = %s AND stale_at > %s AND on_home"
    return _rows(f"{fresh} ORDER BY id DESC", member_id, now)


def _rows(sql: str, *params: object) -> list[Row]:
    with connection.cursor() as cursor:
        cursor.execute(sql, list(params))  # type: ignore[arg-type]
        names = [column.name for column in cursor.description]
        return [dict(zip(names, row, strict=True)) for row in cursor.fetchall()]
