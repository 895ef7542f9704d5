"""The ways of running a club that the hosting guide promises."""

import re
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.keys import key_path
from games.tests.playing import start
from members.models import Member
from members.signin.links import sign_in_link, sign_in_path
from tests.databases import copy_migrated
from tests.devices import Device
from tests.processes import ROOT, Server, database_url, fetch, manage

SITE = "https://bunco.example.com"


def files_in(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def test_two_processes_share_a_night(server, regulars, vonda, night, tmp_path):
    start(night, regulars, vonda)
    head, tv = key_path(night, "table", 1), key_path(night, "tv")
    pad = Device(server)
    with (
        Server(tmp_path, "serve", "--no-jobs", DATABASE_URL=database_url()) as other,
        closing(Device(other).updates(tv)) as screen,
    ):
        table = next(screen)["tables"][0]
        pad.act(head, table, "score", team=0, seat=0, button="bunco")
        assert next(state for state in screen if state.get("cheer"))["bell"] is None
        pad.act(head, table, "bell")
        assert next(state for state in screen if state.get("bell"))["round"] == 1

        # Ctrl-C does not wait for a screen that is still watching.
        assert other.stop() == 0
        assert "ERROR" not in other.output


def test_a_platform_that_wipes_its_disk_signs_nobody_out(server, dorothy, tmp_path):
    session = Device(server).sign_in(sign_in_path(sign_in_link(dorothy))).session
    with Server(
        tmp_path, "serve", "--no-jobs", DATABASE_URL=database_url(), PORT="0"
    ) as redeployed:
        assert "Dorothy" in Device(redeployed, session).send("/me/").text
        assert not (redeployed.data_dir / "postgres").exists()


def test_the_site_address_alone_makes_it_fit_for_https(
    shared_secret_key, transactional_db, dorothy, tmp_path
):
    hosted = {"DATABASE_URL": database_url(), "BUNCO_SITE_URL": SITE}
    proxied = {"Host": urlsplit(SITE).hostname, "X_Forwarded_Proto": "https"}
    with Server(tmp_path, "serve", "--no-jobs", **hosted) as server:
        link = manage(server.data_dir, "signin_link", "Dorothy", **hosted).stdout.strip()
        assert link.startswith(f"{SITE}/")
        url, token = link.replace(SITE, server.url), "x" * 32
        form = {"Cookie": f"csrftoken={token}", "X_CSRFToken": token, "Origin": SITE}
        signed_in = fetch(url, "", **proxied, **form)
        assert re.search("sessionid=.*Secure", "\n".join(signed_in.headers.get_all("Set-Cookie")))
        assert signed_in.headers["Strict-Transport-Security"]

        assert fetch(url, Host=proxied["Host"]).headers["Location"] == link
        assert fetch(url, **proxied | {"Host": "elsewhere.example"}).status == 400
        assert fetch(f"{server.url}/healthz", Host="a-monitor").status == 200
        assert link.split("/")[-2] not in server.output
    check = manage(server.data_dir, "check", "--deploy", "--fail-level=WARNING", **hosted)
    assert (check.returncode, check.stderr) == (0, "")


@pytest.mark.django_db(transaction=True)
def test_a_club_moves_between_embedded_and_external_databases_unchanged(tmp_path):
    def run(place, *arguments, **settings):
        result = manage(tmp_path / place, *arguments, **settings)
        assert result.returncode == 0, result.stderr

    external = {"DATABASE_URL": database_url()}
    copy_migrated(tmp_path / "laptop")
    run("laptop", "load_demo", "--stage=playing", "--rules=sixes", "--years=0")
    run("laptop", "export", tmp_path / "before")
    run("laptop", "backup", tmp_path / "there.zip")
    run("host", "restore", tmp_path / "there.zip", **external)
    assert Member.objects.filter(first_name="Vonda").exists()
    run("host", "backup", tmp_path / "back.zip", **external)
    run("new laptop", "restore", tmp_path / "back.zip")
    run("new laptop", "export", tmp_path / "after")
    after, before = (files_in(tmp_path / when) for when in ("after", "before"))
    for files in (after, before):  # A restore raises each game's version, a time in milliseconds.
        files["games.csv"] = re.sub(rb"\b\d{13}\b", b"", files["games.csv"])
    assert after == before
    assert after["tallies.csv"].count(b"\n") > 1


def test_the_wheel_runs_the_demo_without_the_checkout_or_the_real_club(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed := tmp_path / "installed")
    about = next(installed.glob("*.dist-info"))
    assert "bunco-club = bunco_club.cli:main" in (about / "entry_points.txt").read_text()
    assert "Requires-Dist: django" in (about / "METADATA").read_text()
    assert "pytest" not in (about / "METADATA").read_text()
    assert not list(installed.rglob("test_*"))

    scratch = tmp_path / "scratch"
    scratch.mkdir()
    real = {"DATABASE_URL": "not to be used", "EMAIL_URL": "nor this", "TMPDIR": str(scratch)}
    with Server(tmp_path, "demo", program="bunco_club", cwd=installed, **real) as demo:
        _, hostess, _ = re.findall(r"http://\S+?(/hello/\S+)", demo.output)
        tablet, path = Device(demo).sign_in(hostess), "/tonight/"
        while (page := tablet.send(path)).status == 302:
            path = page.headers["Location"]
        assert path.endswith("/host/")
        for file in re.findall(r'"(/static/[^"]+)"', page.text):
            assert fetch(demo.url + file).status == 200
    assert not demo.data_dir.exists()
    assert list(scratch.iterdir()) == []


def test_back_shows_nothing_private_after_signing_out(open_page, vonda, gina):
    page = open_page(vonda)
    page.goto("/members/")
    expect(page.get_by_text("Gina Torres")).to_be_visible()
    page.goto("/sign-out/")
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    page.go_back()
    page.go_back()
    expect(page).to_have_url(re.compile("/sign-in/.*members"))
    assert "Torres" not in page.content()
