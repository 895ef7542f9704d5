"""Every way of recording money, and the house rules that decide the prizes."""

from typing import Any

from .visit import Visit

# MEMBER stands for someone who owes.
FORMS: dict[str, tuple[str, dict[str, Any]]] = {
    "Add to the kitty": ("gift/", {"amount": 1, "memo": "A bake sale"}),
    "Waive dues": ("members/MEMBER/waive/", {"amount": 1}),
    "Record a payment, from her page": ("members/MEMBER/payment/", {"amount": 1}),
    "Record a payment": ("payment/", {"amount": 20}),
    "Refund a payment": ("members/MEMBER/refund/", {}),
    "Move money": ("move/", {"amount": 1, "source": "cash", "target": "app"}),
}
HTMX: dict[str, Any] = {"HX_Request": "true"}


def at_the_door(vonda: Visit, night: str) -> None:
    page = vonda.open(f"{night}dues/")
    pays = page.matching("method=cash")[-1]
    member = pays.fields["who"][0].partition(":")[0]
    row = {"HX_Target": f"dues-{member}", **HTMX}
    sent = {**pays.fields, "method": "cash"}
    vonda.post("Mark dues paid, redrawing one row", page.path, sent, 'name="entry"', **row)
    vonda.press("Take another amount at the door", f"{night}dues/other/", member=member, amount=1)


def prizes(vonda: Visit, night: str) -> None:
    basket = f"{night}basket/"
    vonda.press("Take dues late, from the basket’s page", basket, "/basket/dues/")
    receipt = vonda.press("Give a prize to the kitty", basket, "/kitty/").location
    vonda.press("", receipt, "entry")
    page = vonda.open(basket)
    vonda.press("Hand over the prizes", page, f"who={page.matching('/prizes/')[-1].value}")


def the_books(vonda: Visit, n: int) -> None:
    page = vonda.open("/money/")
    member = page.button("/remind/").action.split("/")[3]
    vonda.press("Email a reminder to pay", page, "/remind/")
    # Each of these is asked about before it is recorded.
    for what, route, typed in (
        ("Record an opening balance", "opening/", {"amount": 1}),
        ("Count the box", "count/", {"cash": 1000 * (n + 1)}),
    ):
        page = vonda.open(f"/money/{route}")
        asked = vonda.person.press(page, shows='name="sure"', **typed).page
        vonda.press(what, asked, "sure")
    for what, (route, typed) in FORMS.items():
        vonda.press(what, f"/money/{route.replace('MEMBER', member)}", member=member, **typed)
    vonda.press("Mark a debt paid", "/money/", "/paid/")
    vonda.press("Change the dues", "/money/dues/", amount=6 + n)


def paying_by_link(vonda: Visit, n: int) -> None:
    vonda.press("Say where money goes", "/money/service/", service="venmo", handle="Vonda-Reed")
    page, phone = vonda.open("/money/"), vonda.by()
    name = page.find(r'aria-label="Remind (\w+)')[0]
    member = page.button("/remind/").action.split("/")[3]
    link = vonda.person.read(f"{vonda.nights()[0]}mailed/pay_link/{name}/").html
    phone.press("Say “I’ve paid”, by link", link, "paid")
    receipt = vonda.press("Confirm a payment", "/money/", "came").location
    vonda.press("", receipt, "entry")
    vonda.press("Say that a payment isn’t there", "/money/", "missing")
    given = vonda.person.press(vonda.open(f"/members/{member}/"), "/link/", shows="/hello/")
    phone.press("", given.page.find(r"/hello/[\w-]+/")[0])
    phone.press("Say “I’ve paid”", "/", "paid")
    phone.press("", "/", "not_paid")
    vonda.press("", "/money/service/", service="", handle="")


def a_night_with_no_play(vonda: Visit, n: int) -> None:
    night = vonda.nights()[0]
    basket = f"{night}basket/"
    vonda.press("", f"{night}cancel/")
    page = vonda.open(f"{basket}no-play/")
    vonda.press("Give a basket away", page, came=page.find(r'name="came"\s+value="(\d+)"'))
    vonda.press("Take a basket back", basket, "/undo/")
    vonda.press("", night, "/restore/")


def sixes(vonda: Visit, n: int) -> None:
    vonda.open("/rules/?dice=111", "/rules/, a practice roll", **HTMX)
    vonda.press("Start again from a preset", "/settings/house-rules/?preset=sixes", "do=save")
    page = vonda.open("/settings/house-rules/prizes/")
    save = page.button("do=save")
    vonda.fetch("Preview the prizes", save.action, save.fields, "$", **HTMX)
    vonda.press("Save the house rules", page, "do=save")


def a_fundraiser(vonda: Visit, n: int) -> None:
    night = vonda.nights()[1]
    vonda.open(f"{night}rules/", "A night’s own rules")
    vonda.press("Change a night’s prizes", f"{night}rules/prizes-door_prize/", "do=save")
    vonda.press("Go back to the club’s rules", f"{night}rules/", "/usual-rules/")
    cause = {"cause": "The food bank", "amount": 5}
    vonda.press("Add a donation", f"{night}basket/donation/", **cause)
    vonda.press("Send money to a cause", f"{night}basket/cause/", **cause)


def gift_prizes(vonda: Visit, n: int) -> None:
    vonda.press("", "/money/dues/", when="ahead")
    night = vonda.nights()[0]
    basket = f"{night}basket/"
    done = [vonda.press("Give the hostess the gift money", basket, "/gifts/")]
    done += [vonda.press("Record change from the gifts", f"{basket}gifts/change/", amount=1)]
    page = vonda.open(f"{night}edit/")
    other = next(
        pk for pk in page.find(r'<option value="(\d+)"') if [pk] != page.button().fields["hostess"]
    )
    vonda.press("Change a night’s hostess", page, hostess=other)
    done += [vonda.press("Pass gift money to a new hostess", basket, "/pass/")]
    vonda.press("", f"{night}cancel/")
    done += [vonda.press("Carry gift money to the next night", basket, "/carry/")]
    for reply in reversed(done):
        vonda.press("Undo from a receipt", reply.location, "entry")
    vonda.press("", night, "/restore/")
