import codecs
import csv
import io
import json
import os
import zipfile
from pathlib import Path
from random import Random

import pytest
from django.contrib.sessions.models import Session
from django.core.management import CommandError, call_command
from django.db import connection, transaction
from django.db.migrations.recorder import MigrationRecorder
from django.urls import reverse

from bunco_club.backup import archive, automatic, export, folder, restore
from bunco_club.tests.figures import figures
from bunco_club.tests.sample import SAMPLES
from games.keys import key_path
from games.models import Game
from games.tests.playing import finish, play_rounds, start
from members.models import Club, Link, Member
from members.people import add_member
from members.signin.links import sign_in_link

pytestmark = pytest.mark.django_db(transaction=True)


def run(*arguments):
    output = io.StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def everything():
    return export.files(Club.objects.get())


def contents(path):
    with zipfile.ZipFile(path) as backup:
        return {name: backup.read(name) for name in backup.namelist()}


def rewrite(path, files):
    with zipfile.ZipFile(path, "w") as backup:
        for name, data in files.items():
            backup.writestr(name, data)


@pytest.fixture
def backup(vonda, gina, tmp_path):
    run("backup", tmp_path / "club.zip")
    return tmp_path / "club.zip"


def test_restoring_keeps_what_it_replaces_and_signs_everyone_out(backup, client, gina):
    before = everything()
    client.force_login(gina)
    add_member(name="Newcomer")
    after = everything()

    said = run("restore", backup, "--noinput")
    assert everything() == before
    assert not Session.objects.exists()
    assert add_member(name="Another").pk > gina.pk

    run("restore", said.partition("is in ")[2].strip(), "--noinput")
    assert everything() == after


def test_a_restore_that_is_cut_off_at_the_very_end_gives_no_number_twice(backup):
    newcomer = add_member(name="Newcomer")
    with transaction.atomic():
        run("restore", backup, "--noinput")
        with connection.cursor() as cursor:  # As it stood before the numbers used were skipped.
            cursor.execute("SELECT setval('members_member_id_seq', 1)")
        transaction.set_rollback(True)
    assert add_member(name="Another").pk > newcomer.pk


def test_restoring_asks_first(backup, monkeypatch):
    add_member(name="Newcomer")
    monkeypatch.setattr("sys.stdin", io.StringIO("no\n"))
    with pytest.raises(CommandError, match="Nothing was changed"):
        run("restore", backup)
    assert Member.objects.count() == 3


def test_a_backup_that_a_mac_unpacked_restores_once_it_is_zipped_again(backup):
    before = everything()
    add_member(name="Newcomer")
    with pytest.raises(CommandError, match="zip it again"):
        run("restore", backup.parent, "--noinput")
    files = contents(backup)
    finders_own = {f"__MACOSX/club/._{name}": b"" for name in files}
    rewrite(backup, {f"club/{name}": data for name, data in files.items()} | finders_own)
    run("restore", backup, "--noinput")
    assert everything() == before


def cut_short(path):
    path.write_bytes(path.read_bytes()[:-100])


def from_a_newer_version(path):
    files = contents(path)
    manifest = json.loads(files[archive.MANIFEST])
    manifest["migrations"].append(["games", "9999_from_the_future"])
    rewrite(path, files | {archive.MANIFEST: json.dumps(manifest)})


def missing_a_table(path):
    rewrite(path, {name: data for name, data in contents(path).items() if "member." not in name})


def missing_a_row(path):
    files = contents(path)
    rewrite(path, files | {"members_member.tsv": files["members_member.tsv"].partition(b"\n")[2]})


def with_a_garbled_row(path):
    rewrite(path, contents(path) | {"members_member.tsv": b"Gina\n"})


def spreadsheets_instead(path):
    rewrite(path, everything())


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (cut_short, "damaged"),
        (spreadsheets_instead, "not a Bunco Club backup"),
        (from_a_newer_version, "newer Bunco Club"),
        (missing_a_table, "damaged"),
        (missing_a_row, "damaged"),
        (with_a_garbled_row, "won't load"),
    ],
)
def test_a_bad_backup_is_refused_with_nothing_changed(backup, spoil, reason):
    spoil(backup)
    add_member(name="Newcomer")
    before = everything()
    with pytest.raises(CommandError, match=f"{reason}.*Nothing was changed"):
        run("restore", backup, "--noinput")
    assert everything() == before


def test_a_backup_of_this_release_goes_into_the_tables_that_are_there(backup):
    def table_id():
        return connection.connection.execute("SELECT 'members_picture'::regclass::oid").fetchone()

    before = table_id()
    run("restore", backup, "--noinput")
    assert table_id() == before


def test_a_flipped_bit_is_either_noticed_or_harmless(backup):
    whole, rng, noticed = backup.read_bytes(), Random(6), 0
    for _ in range(200):
        spoiled = bytearray(whole)
        spoiled[rng.randrange(len(whole))] ^= 1 << rng.randrange(8)
        try:
            archive.check(io.BytesIO(spoiled))
        except CommandError:
            noticed += 1
        else:
            assert contents(io.BytesIO(spoiled)) == contents(backup)
    assert noticed > 50


def test_a_1_0_database_is_backed_up_and_then_updated_in_place():
    sample = SAMPLES / "messy-1.0.zip"
    with sample.open("rb") as file, transaction.atomic():
        manifest = restore.inspect(file)
        restore._drop_tables()
        restore._create_tables(manifest)
        restore._fill_tables(manifest, archive.folder_in(zipfile.ZipFile(file)))
    run("migrate")
    assert figures() == json.loads(sample.with_suffix(".json").read_text())
    [older] = folder.backups()
    assert older.reason == folder.Reason.UPDATE
    assert contents(older.path)["games_table.tsv"] == contents(sample)["games_table.tsv"]


def test_an_older_program_refuses_a_newer_database(club):
    recorder = MigrationRecorder(connection)
    recorder.record_applied("games", "9999_from_the_future")
    try:
        with pytest.raises(CommandError, match="from a newer Bunco Club"):
            run("migrate")
    finally:
        recorder.record_unapplied("games", "9999_from_the_future")


def test_a_backup_signs_nobody_in_but_printed_table_cards_still_work(
    client, gina, night, tmp_path, settings
):
    client.force_login(gina)
    secrets = [sign_in_link(gina).token, client.session.session_key, settings.SECRET_KEY]
    card = key_path(night, "table", 1)
    run("backup", tmp_path / "club.zip")
    inside = b"".join(contents(tmp_path / "club.zip").values())
    assert not [secret for secret in secrets if secret.encode() in inside]
    assert (tmp_path / "club.zip").stat().st_mode & 0o077 == 0

    run("restore", tmp_path / "club.zip", "--noinput")
    assert key_path(night, "table", 1) == card
    assert Link.objects.count() == 1


def test_an_empty_database_never_overwrites_a_good_backup(tmp_path):
    (tmp_path / "club.zip").write_text("precious")
    with pytest.raises(CommandError, match="no club here"):
        run("backup", tmp_path / "club.zip", "--noinput")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]


def test_closing_a_night_is_backed_up_once(regulars, vonda, night):
    automatic.back_up()
    start(night, regulars, vonda)
    play_rounds(night, 1)
    automatic.back_up()
    finish(night, vonda)
    automatic.back_up()
    automatic.back_up()
    (after,) = [made for made in folder.backups() if made.reason == folder.Reason.NIGHT]
    assert Game.Stage.CLOSED.encode() in contents(after.path)["games_game.tsv"]


def test_the_organizer_downloads_a_backup_and_spreadsheets_and_others_cannot(client, vonda, gina):
    client.force_login(vonda)
    assert (
        archive.check(io.BytesIO(client.post("/backups/download/").getvalue())).rows[
            "members_member"
        ]
        == 2
    )
    assert contents(io.BytesIO(client.get("/backups/spreadsheets/").getvalue())) == everything()
    client.force_login(gina)
    assert client.post("/backups/download/").status_code == 403
    assert client.get("/backups/spreadsheets/").status_code == 403


def test_spreadsheets_name_people_keep_text_as_text_and_hold_no_keys(vonda, gina, night, tmp_path):
    vonda.set_password("three sixes at once")
    vonda.food_notes = '=HYPERLINK("http://example.com")'
    vonda.save()
    token = sign_in_link(gina).token
    run("export", tmp_path / "out")
    files = {path.name: path.read_text("utf-8-sig") for path in Path(tmp_path, "out").iterdir()}
    assert len(files) == len(export.models()) + 1
    assert next(csv.DictReader(io.StringIO(files["nights.csv"])))["hostess"] == "Gina Torres"
    hers = next(csv.DictReader(io.StringIO(files["members.csv"])))
    assert hers["food_notes"] == f"'{vonda.food_notes}"
    assert files["ledger.csv"].startswith("date,from_account,to_account,amount,")
    assert not [name for name, text in files.items() if token in text or vonda.password in text]


def test_every_spreadsheet_starts_with_the_mark_that_excel_needs(client, vonda):
    client.force_login(vonda)
    for file in (*everything().values(), client.get(reverse("ledger_csv")).content):
        assert file.startswith(codecs.BOM_UTF8)


def test_an_export_replaces_an_earlier_export_but_not_her_own_files(club, tmp_path):
    (tmp_path / "members.csv").write_text("precious")
    with pytest.raises(CommandError, match=r"its own members\.csv"):
        run("export", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
    assert run("export", tmp_path / "out") == run("export", tmp_path / "out")


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="Needs a terminal")
def test_at_a_terminal_a_backup_asks_before_replacing_a_file(backup, monkeypatch):
    before, (keyboard, terminal) = backup.read_bytes(), os.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal) as stdin:
        monkeypatch.setattr("sys.stdin", stdin)
        keys.write(b"no\nyes\n")
        with pytest.raises(CommandError, match="Nothing was changed"):
            run("backup", backup)
        assert backup.read_bytes() == before
        assert "holds Shady Creek Bunco as of" in run("backup", backup)
    assert backup.read_bytes() != before


def test_in_a_script_a_backup_is_still_made_and_overwrites_only_when_told_to(backup, tmp_path):
    before = backup.read_bytes()
    add_member(name="Newcomer")
    older = Path(run("backup", backup).partition("is now ")[2].strip())
    assert (older.read_bytes(), archive.manifest_of(backup).rows["members_member"]) == (before, 3)

    (hers := tmp_path / "roster.xlsx").write_text("precious")
    with pytest.raises(CommandError, match="add --noinput"):
        run("backup", hers)
    assert hers.read_text() == "precious"
    run("backup", backup, "--noinput")
    assert set(tmp_path.iterdir()) == {backup, older, hers}


def test_the_export_has_each_sheets_totals_and_dates_each_result(night, regulars, gina):
    start(night, regulars, gina)
    play_rounds(night, 3, winner=gina)
    finish(night, gina)
    files = {
        name: list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
        for name, data in everything().items()
    }
    [hers] = (row for row in files["sheets.csv"] if row["member"] == "Gina Torres")
    assert (hers["wins"], hers["losses"]) == ("3", "0")
    for name in ("sheets", "stints", "seatings", "night-results", "awards", "partnerships"):
        assert {row["date"] for row in files[f"{name}.csv"]} == {str(night.date)}
