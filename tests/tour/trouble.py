"""The pages that say what went wrong."""

from contextlib import contextmanager

from django.conf import settings
from django.db import connection

from .steps import sample_club, tap, unfold, visit, who


@contextmanager
def postgres_refusing_changes(error):
    with connection.cursor() as cursor:
        cursor.execute(f"""
            CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE {error}; END';
            CREATE TRIGGER refuse BEFORE UPDATE ON members_club EXECUTE FUNCTION refuse();
        """)
        try:
            yield
        finally:
            cursor.execute("DROP FUNCTION refuse CASCADE")


def errors(open_page):
    sample_club("before")
    yield from visit(open_page(who("Dorothy")), "/settings/", status=403)
    page = open_page(who("Vonda"))
    yield from visit(page, "/kept/")
    yield from visit(page, "/nowhere/", status=404)
    yield from visit(page, "/?%00", status=400)

    page.goto("/members/import/")
    too_much = b"x" * (settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
    file = {"name": "roster.csv", "mimeType": "text/csv", "buffer": too_much}
    page.locator("[type=file]").set_input_files(file)
    yield tap(page, "Look it over")

    for error in ("disk_full", "division_by_zero"):
        page.goto("/settings/")
        page.get_by_label("Club name").fill("Maple Street")
        with postgres_refusing_changes(error):
            tap(page, "Save")
        yield page

    page.goto("/settings/")
    page.context.clear_cookies(name="csrftoken")
    yield tap(page, "Save")


def sign_in(open_page):
    page = open_page()
    yield from visit(page, "/")
    sample_club("before")
    yield from visit(page, "/hello/old/", status=410)
    yield from visit(page, "/sign-in/", "/sign-in/?organizer")
    yield unfold(page)
    for tries in range(1, settings.AXES_FAILURE_LIMIT + 1):
        page.get_by_label("Sign-in name").fill("vonda")
        page.get_by_label("Password").fill("a wrong guess")
        tap(page, "Sign in")
        if tries in (1, settings.AXES_FAILURE_LIMIT):
            yield page
