"""Words fit the club and its computer, and a question never looks like a mistake."""

from members.signin.links import sign_in_link, sign_in_path
from schedule.models import Entry
from tests.processes import ROOT

TEAL, RED = "rgb(12, 100, 104)", "rgb(169, 32, 25)"


def test_a_command_is_given_as_this_computer_takes_it(client, club, vonda, settings):
    settings.PROGRAM = "py run.py"
    assert "<code>py run.py signin_link NAME</code>" in client.get("/sign-in/").text
    pages = (ROOT / "templates").rglob("*.html")
    assert not [page for page in pages if b"run.py" in page.read_bytes()]


def test_the_ledger_never_says_how_often_the_club_meets_or_mixes_up_its_gifts():
    assert Entry(kind=Entry.Kind.DUES).title == "Dues"
    assert Entry(kind=Entry.Kind.GIFT).title == "Added to the kitty"


def test_a_question_is_not_red_and_a_mistake_is(open_page, vonda):
    page = open_page()
    page.goto(sign_in_path(sign_in_link(vonda)))
    page.get_by_role("button", name="Sign in as Vonda").click()
    page.goto("/settings/email/")
    page.get_by_label("email address").fill("club@example.com")
    page.get_by_label("Its app password").fill("sésame")
    page.get_by_role("button", name="Connect and send a test").click()
    color = "node => getComputedStyle(node).color"
    question, mistake = page.get_by_text("which mail server"), page.get_by_text("can’t be sent")
    assert (question.evaluate(color), mistake.evaluate(color)) == (TEAL, RED)
