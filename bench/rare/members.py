"""Members, from joining to leaving, and what an organizer does for the whole club."""

from bench.evening import EXPORT

from .visit import PASSWORD, Visit

# A new one each time, since a second request within the minute queues no second email.
ASKING = ["kay.lindgren", "lois.bennett", "helen.marsh", "elaine.park", "faye.okafor"]
ROSTER_SIZE = 12


def joining_and_leaving(vonda: Visit, n: int) -> None:
    name, night = f"Newcomer{n}", vonda.nights()[-1 - n]
    phone = f"410-555-010{n}"
    her = vonda.press("Add a regular", "/members/add/", first_name=name, phone=phone).location
    vonda.press("Open a spare seat", night, "/spare-seat/")
    # She has no email yet, so someone must text her.
    vonda.press("Change a night’s place", f"{night}edit/", venue="The library")
    vonda.press("Be done with a text", "/tell/")
    vonda.press("Change a member’s details", f"{her}edit/", email=f"{name}@example.com")
    _by_link(vonda, her, n)
    _as_an_organizer(vonda, her, name)
    vonda.press("Make a regular a sub", f"{her}kind/", kind="sub")
    vonda.press("Make a sub a regular", f"{her}kind/", kind="regular")
    vonda.press("Retire a member", f"{her}retire/")
    vonda.press("Erase a past member’s details", f"{her}erase/")
    twice, mistake = (
        vonda.press("", "/members/add/", first_name=f"{first}{n}", kind="sub").location
        for first in ("Twice", "Mistake")
    )
    merge = vonda.open(f"{twice}merge/").find(rf"{twice}merge/{her.split('/')[2]}/")[0]
    vonda.press("Merge two members", merge)
    vonda.press("Delete a member", f"{mistake}delete/")


def _by_link(vonda: Visit, her: str, n: int) -> None:
    phone, email = vonda.by(), f"{ASKING[n]}@example.com"
    phone.press("Ask for a sign-in link", "/sign-in/", "/email/", email=email, shows=email)
    phone.open("/sign-in/email/", status=302)
    vonda.open(f"{her}link/", status=302)
    given = vonda.press("Give a sign-in link", her, "/link/", shows="/hello/").page
    vonda.press("Email a sign-in link", given, "/email/")
    phone.press("Sign in by link", given.find(r"/hello/[\w-]+/")[0])
    phone.open("/me/notifications/")
    phone.post("Turn notifications off", "/me/notifications/", {"do": "off"})
    phone.press("Sign out", "/sign-out/")
    vonda.press("Sign someone out everywhere", her, "/cancel/")


def _as_an_organizer(vonda: Visit, her: str, name: str) -> None:
    phone = vonda.by()
    vonda.press("Name a treasurer", f"{her}treasurer/")
    vonda.press("End a treasurer’s turn", f"{her}treasurer/end/")
    vonda.press("Name an organizer", f"{her}organizer/", username=name, password=PASSWORD)
    phone.press("Sign in by password", "/sign-in/", username=name, password=PASSWORD)
    phone.press("Change my password", "/me/password/", password=f"{PASSWORD} again")
    vonda.press("Step an organizer down", f"{her}step-down/")


def by_the_club_link(vonda: Visit, n: int) -> None:
    page, phone, friend = "/members/invite/", vonda.by(), vonda.by()
    vonda.press("", "/schedule/share/", "make=club_link")
    link = vonda.open(page).find(r"/club/[\w-]+/")[0]
    vonda.post("Say how many seats there are to fill", page, {"seats": n + 1})
    phone.press("Ask to be let in", link, "member")
    phone.open("/sign-in/asked/")
    vonda.press("Let someone in", page, "answer=yes")
    phone.press("Come in", link, "/asked/")
    phone.open("/open/", status=302)
    phone.open("/manifest.json")
    friend.open(link)
    friend.post("Ask to join", link, {"name": f"Friend{n}"})
    vonda.press("Turn someone down", page, "answer=no")


def the_whole_club(vonda: Visit, n: int) -> None:
    for path in (
        "/welcome/",
        "/settings/email/",
        "/worker.js",
        "/kept/",
        "/schedule/picture.png",
        "/healthz",
    ):
        vonda.open(path)
    vonda.open(vonda.person.read("/").find(r"/static/\S+?\.svg")[0], "/static/, a picture")
    vonda.press("Save the club’s settings", "/settings/", name=f"Club {n}")
    vonda.fetch("Send a test email", "/settings/email/", {"do": "test"}, shows="")
    if n == 0:
        vonda.open(EXPORT)
        vonda.fetch("Download a backup", "/backups/download/", {}, shows="PK")
    rows = "\n".join(f"Import{n} No{k}, import{n}.{k}@example.com" for k in range(ROSTER_SIZE))
    what = f"a roster of {ROSTER_SIZE}"
    preview = vonda.fetch(f"Look over {what}", "/members/import/", {"rows": rows}, 'name="checked"')
    vonda.press(f"Import {what}", preview.page)
