"""A page comes whole and small in one answer, under a strict policy, and keeps its secrets."""

import base64
import gzip
import hashlib
import re

import pytest
from django.http import HttpResponse, StreamingHttpResponse
from django.test import RequestFactory

from bunco_club.server.compression import compress_pages
from bunco_club.server.static import minified
from bunco_club.server.styles import PolicyMiddleware
from members import assets
from members.models import Club
from schedule import links
from schedule.answers import give_answer
from schedule.models import Seat
from tests.tour.steps import sample_club, who

GZIP = {"Accept-Encoding": "gzip, br"}
# What a new connection may send before it waits to hear back: ten packets (RFC 6928).
FIRST_FLIGHT = 14_600
FILLER = "<li>Gina is hosting</li>" * 100


def sent(page, request=None, **options):
    request = request or RequestFactory().get("/", headers=GZIP)
    return compress_pages(lambda _: HttpResponse(page, **options))(request)


def unpadded_size(response):
    return len(response.content) - response.content.index(b"\0", 10)


@pytest.mark.django_db
def test_the_pages_that_phones_open_first_need_one_round_trip(client):
    night = sample_club("before")
    her = next(her for her in map(who, ["Dorothy", "Vonda"]) if her != night.hostess)
    give_answer(night, her, Seat.Answer.OUT, by=her)
    links.renew(links.CLUB, None)
    by_link = [
        links.path_of(links.standing_link(links.CLUB)),
        links.night_path(links.SUB, night, who("Angela"), Club.objects.get()),
    ]
    for path in [*by_link, "/", "/schedule/"]:
        if path == "/":
            client.force_login(who("Vonda"))
        response = client.get(path, headers=GZIP)
        assert response.status_code == 200
        assert len(response.serialize()) < FIRST_FLIGHT
        page = gzip.decompress(response.content).decode()
        assert 'rel="stylesheet"' not in page
        assert all('type="module"' in tag for tag in re.findall("<script[^>]*>", page))


@pytest.mark.parametrize("path", ["/rules/", "/nowhere/", "/?%00"])
def test_the_policy_allows_just_the_styles_of_the_page(client, club, path):
    response = client.get(path)
    styles = re.findall("<style>(.*?)</style>", response.text, re.DOTALL)
    hashes = [base64.b64encode(hashlib.sha256(css.encode()).digest()).decode() for css in styles]
    allowed = re.findall("'sha256-(.*?)'", response["Content-Security-Policy"])
    assert sorted(allowed) == sorted(hashes) != []
    assert "/*" not in styles[0]
    assert 'url("/static/art/fuzzy.svg")' in styles[0]


def test_a_style_that_is_not_ours_is_refused_even_in_the_head():
    page = f"<head>{assets.inline('css/base.css').html}<style>p{{color:red}}</style></head>"
    response = PolicyMiddleware(lambda _: HttpResponse(page))(RequestFactory().get("/"))
    assert response["Content-Security-Policy"].count("sha256") == 1


@pytest.mark.parametrize(
    "page",
    [
        FILLER,
        f"<head><title>Zoë’s</title><style>p{{}}</style></head>{FILLER}",
        f"{'T' * 22}{FILLER}{'x' * 70_000}",
    ],
    ids=["no styles", "styles", "tokens at both ends"],
)
def test_a_compressed_page_opens_as_it_was(page):
    response = sent(page)
    assert gzip.decompress(response.content).decode() == page
    assert response["Content-Length"] == str(len(response.content))
    assert response["Vary"] == "Accept-Encoding"
    assert sent(page, RequestFactory().get("/")).text == page


@pytest.mark.parametrize("before", ["/club/", "%2Fclub%2F"])
def test_a_right_guess_at_a_token_makes_a_page_no_smaller(before):
    token = "x-4kQ9_w2LmZp0aB7cDefg"

    def size(real):
        return unpadded_size(sent(f"{FILLER} {before}{token[:12]} <a href={before}{real}/>"))

    assert size(token) == size("Hh3JsoP1vRtYu8NnE5iKqW") < len(FILLER) / 4


@pytest.mark.parametrize(
    ("method", "path", "status"),
    [("post", "/", 200), ("get", "/?q=14+Ald", 200), ("get", "/", 404)],
)
def test_a_page_that_could_repeat_a_guess_is_not_compressed(method, path, status):
    request = getattr(RequestFactory(), method)(path, headers=GZIP)
    assert FILLER.encode() in sent(FILLER, request, status=status).content


def test_the_size_of_a_page_is_blurred():
    assert len({len(sent(FILLER).content) for _ in range(20)}) > 1


def test_streams_and_files_are_left_alone():
    for response in (
        StreamingHttpResponse([FILLER]),
        HttpResponse(FILLER, content_type="text/event-stream"),
        HttpResponse(FILLER, content_type="text/calendar"),
    ):
        compress_pages(lambda _, it=response: it)(RequestFactory().get("/", headers=GZIP))
        assert response.getvalue().decode() == FILLER


def test_a_live_screen_names_every_module_at_once():
    named = re.findall(r'"/static/(.+?)"', assets.module("live/pad.js"))
    assert len(named) == len(set(named))
    assert {"live/screen.js", "live/night.js", "live/clock.js"} < set(named)
    for path in named:
        for imported in re.findall(r'from "\./(.+?)"', (assets.FOLDER / path).read_text()):
            assert any(each.endswith(f"/{imported}") for each in named)


def test_scripts_lose_their_comments_but_never_a_word_of_their_text():
    assert minified(b"say( `${a}  and // b` ); // Why.") == b"say(`${a}  and // b`);"
    for nested in (b"`${a ? `, and  b` : c}`", b"`${f({ a }) + `, b`}`", b"`${f({ a: `, b` })}`"):
        assert minified(nested) == nested
