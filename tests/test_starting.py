"""Starting and stopping, as someone at a terminal sees it."""

import re
import shutil
import signal
import socket
import subprocess
import sys
import zipfile
from pathlib import Path

import psutil
import psycopg
import pytest
from django.core.management import CommandError

from bunco_club.server.postgres import EmbeddedPostgres
from tests.databases import copy_migrated
from tests.processes import ROOT, Server, environment_for, fetch, manage, wait_for


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.fixture(scope="module")
def first_start(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("a folder with spaces")) as server:
        yield server


def test_the_first_start_prints_a_set_up_link_that_opens(first_start):
    link = re.search(r"http://\S+/setup/\S+", first_start.output)[0]
    assert "<form" in fetch(link).text
    assert fetch(f"{first_start.url}/healthz").text == "ok\n"


def test_other_users_of_the_computer_cannot_read_the_data_folder(first_start):
    assert first_start.data_dir.stat().st_mode & 0o077 == 0


def test_a_static_file_is_compressed_and_cached_for_good(first_start):
    path = re.search(r"/static/art/fuzzy\.\w{12}\.svg", fetch(f"{first_start.url}/").text)[0]
    headers = fetch(first_start.url + path, Accept_Encoding="gzip").headers
    assert headers["Content-Encoding"] == "gzip"
    assert "immutable" in headers["Cache-Control"]


@pytest.mark.parametrize("declared", [True, False])
def test_an_enormous_upload_is_refused(first_start, declared):
    megabytes = [bytes(2**20)] * 9
    response = fetch(f"{first_start.url}/", b"".join(megabytes) if declared else iter(megabytes))
    assert response.status == 413
    assert "too big" in response.text


def test_a_busy_port_gets_one_line_and_leaves_the_running_club_alone(first_start):
    second = manage(first_start.data_dir, "serve", "--port", first_start.port)
    assert second.returncode == 1
    assert re.fullmatch(rf"Port {first_start.port} is in use\..*\n", second.stderr)
    assert fetch(f"{first_start.url}/healthz").status == 200


def test_a_killed_database_comes_back_by_itself(first_start):
    killed = first_start.postgres
    killed.kill()
    wait_for(lambda: is_gone(killed))
    wait_for(lambda: fetch(f"{first_start.url}/healthz").status == 200)
    assert first_start.postgres.pid != killed.pid


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_stopping_leaves_no_process_behind(first_start, how):
    fetch(f"{first_start.url}/healthz")
    processes = [first_start.postgres, *first_start.postgres.children()]
    assert first_start.stop(how) == 0
    assert all(map(is_gone, processes))
    assert "Traceback" not in first_start.output
    first_start.start()


def test_after_a_power_cut_a_stranger_with_the_old_process_id_is_left_alone(tmp_path):
    with EmbeddedPostgres(tmp_path, throwaway=True) as postgres:
        pid_file = postgres.cluster / "postmaster.pid"
        rest = pid_file.read_text().partition("\n")[2]
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as stranger:
        pid_file.write_text(f"{stranger.pid}\n{rest}")
        with EmbeddedPostgres(tmp_path, throwaway=True) as postgres:
            assert postgres.process().pid != stranger.pid
        assert stranger.poll() is None
        stranger.communicate(b"\n")


def test_a_data_folder_still_works_after_being_copied(tmp_path):
    with EmbeddedPostgres(tmp_path / "old", throwaway=True) as old, psycopg.connect(old.url) as db:
        db.execute("CREATE TABLE nights AS SELECT 12 AS played")
    for file in filter(Path.is_file, (tmp_path / "old").rglob("*")):  # As a cloud drive would.
        copy = tmp_path / "new" / file.relative_to(tmp_path / "old")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy)
    (tmp_path / "new" / "postgres").chmod(0o755)
    with EmbeddedPostgres(tmp_path / "new", throwaway=True) as new, psycopg.connect(new.url) as db:
        assert db.execute("SELECT played FROM nights").fetchall() == [(12,)]
        db.execute("CHECKPOINT")
    (tmp_path / "new" / "postgres.password").unlink()
    with pytest.raises(CommandError, match=r"postgres\.password is missing.*newest backup"):
        EmbeddedPostgres(tmp_path / "new").__enter__()


def test_stopping_backs_up_the_last_change_and_a_lost_database_is_told_of_it(tmp_path):
    server = Server(tmp_path)
    (roster := tmp_path / "roster.csv").write_text("Name\nNora Latecomer")
    manage(copy_migrated(server.data_dir), "load_demo", "--years", 0)
    with server:
        wait_for(lambda: list(server.data_dir.glob("backups/*daily.zip")))
        manage(server.data_dir, "import_roster", roster)
    [newest] = server.data_dir.glob("backups/*on-stopping.zip")
    assert b"Latecomer" in zipfile.ZipFile(newest).read("members_member.tsv")

    shutil.rmtree(server.data_dir / "postgres")
    result = manage(server.data_dir, "serve", "--port", 0)
    assert (result.returncode, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert f'run.py restore "{newest}"' in result.stderr


def test_an_unreachable_database_gets_one_line_without_its_password(tmp_path):
    with socket.socket() as nobody_listening:
        nobody_listening.bind(("127.0.0.1", 0))
        url = f"postgres://club:secret@127.0.0.1:{nobody_listening.getsockname()[1]}/club"
        result = manage(tmp_path, DATABASE_URL=url)
    assert result.returncode == 1
    assert re.fullmatch(r"Can't use the database: .*refused\n", result.stderr)
    assert "secret" not in result.stderr


def test_a_command_prints_every_letter_of_a_name_in_any_locale(first_start, tmp_path):
    (roster := tmp_path / "roster.csv").write_text("Name\nZoë Nguyễn", encoding="utf-8")
    command = ("import_roster", roster, "--dry-run")
    printed = manage(first_start.data_dir, *command, PYTHONIOENCODING="cp1252").stdout
    assert printed.startswith("Zoë Nguyễn\t")
    assert "Nguyễn" in manage(first_start.data_dir, "Nguyễn", PYTHONIOENCODING="cp1252").stderr


@pytest.mark.parametrize(("habit", "way"), [("test", "run.py test"), ("createsuperuser", "set-up")])
def test_a_django_habit_that_would_mislead_is_told_the_way(tmp_path, habit, way):
    result = manage(tmp_path, habit)
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert way in result.stderr


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_asking_for_help_makes_no_database(tmp_path, flag):
    assert "--noinput" in manage(tmp_path / "data", "restore", flag).stdout
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("options", "kept"), [([], True), (["--without-pip"], False)])
def test_run_py_keeps_someones_own_environment_and_remakes_a_broken_one(tmp_path, options, kept):
    shutil.copy(ROOT / "run.py", tmp_path)
    (tmp_path / "requirements.txt").touch()
    (tmp_path / "manage.py").write_text("import sys; print(sys.prefix)")
    subprocess.run([sys.executable, "-m", "venv", *options, tmp_path / ".venv"], check=True)
    (hers := tmp_path / ".venv" / "her-own-tool").touch()
    ran = subprocess.run([sys.executable, tmp_path / "run.py"], capture_output=True, check=True)
    assert ran.stdout.decode().strip() == str(tmp_path / ".venv")
    assert hers.exists() == kept


def test_importing_the_settings_writes_nothing(tmp_path):
    subprocess.run(
        [sys.executable, "-c", "import bunco_club.settings"],
        cwd=ROOT,
        env=environment_for(tmp_path / "data"),
        check=True,
    )
    assert list(tmp_path.iterdir()) == []
