"""Plain SQL for the busiest pages, where the ORM would take longer than Postgres does."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection, models, transaction

Row = TypeVar("Row", bound=models.Model)


def rows(sql: str, params: Sequence[Any] | Mapping[str, Any] = ()) -> list[tuple[Any, ...]]:
    with connection.cursor() as cursor:
        cursor.execute(sql, params)
        return list(cursor.fetchall())


def rows_of_each(queries: Sequence[str], param: int) -> list[list[tuple[Any, ...]]]:
    """In one trip to the database. Each query takes the same parameter."""
    with connection.cursor() as cursor:
        cursor.execute(";".join(queries), [param] * len(queries))
        return [list(result.fetchall()) for result in cursor.results()]


def by_pk(model: type[Row], pk: int | str, *, lock: bool = False) -> Row | None:
    table, key = model._meta.db_table, model._meta.pk.column
    sql = f"SELECT * FROM {table} WHERE {key} = %s" + " FOR UPDATE" * lock
    return next(iter(model._default_manager.raw(sql, [pk])), None)


@contextmanager
def snapshot() -> Iterator[None]:
    """Every query inside sees the same moment, unless a transaction is already under way."""
    outermost = not connection.in_atomic_block
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        if outermost:
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ")
        yield
