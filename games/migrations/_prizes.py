"""Each of 1.0's kinds of prize becomes a row, wherever one was stored."""

# Each kind's name, who takes it, what it measures, and its place.
KINDS = {
    "most_buncos": ("Most Buncos", "most", "bunco", 1),
    "second_most_buncos": ("Second most Buncos", "most", "bunco", 2),
    "most_wins": ("Most wins", "most", "wins", 1),
    "second_most_wins": ("Second most wins", "most", "wins", 2),
    "most_losses": ("Most losses", "most", "losses", 1),
    "most_babies": ("Most baby Buncos", "most", "baby", 1),
    "even": ("Equal wins and losses", "even", "", 1),
    "fuzzy_dice": ("Holding the fuzzy dice", "holder", "fuzzy_dice", 1),
    "door_prize": ("Door prize", "draw", "", 1),
    "everyone_else": ("Everyone else", "roll", "", 1),
    "kitty": ("For the kitty", "draw", "", 1),
}
RANKINGS = {
    "buncos": "bunco",
    "babies": "baby",
    "door_prize": "luck door_prize",
    "everyone_else": "luck everyone_else",
}
WHEN_NONE_WERE_STORED = [
    {"kind": "most_buncos", "cents": 2500},
    {"kind": "most_wins", "cents": 2000},
    {"kind": "most_losses", "cents": 1000},
    {"kind": "fuzzy_dice", "cents": 500, "fixed": True},
]


def row(form, kind, cents, fixed=False, min_sheets=0):
    name, takes, measure, place = KINDS[kind]
    return {
        "key": kind,
        "name": name,
        "cents": cents,
        "takes": takes,
        "measure": measure,
        "place": place,
        "winners": 1,
        "consoles": kind == "everyone_else",
        "tie": "roll_off",
        "form": "kitty" if kind == "kitty" else form,
        "item": "",
        "basis": "fixed" if fixed else "share",
        "min_sheets": min_sheets,
    }


def rewrite(owner, form):
    old = owner.house_rules.get("prizes", WHEN_NONE_WERE_STORED)
    owner.house_rules["prizes"] = [row(form, **p) if "kind" in p else p for p in old]
    owner.save(update_fields=["house_rules"])


def write_rows(apps):
    """In 1.0, prizes were gifts wherever dues were paid ahead."""
    baskets, awards = (
        apps.get_model("schedule.Basket").objects,
        apps.get_model("games.Award").objects,
    )
    for club in apps.get_model("members.Club").objects.all():
        rewrite(club, "gift" if club.dues_when == "ahead" else "cash")
    ahead = set(baskets.filter(dues_when="ahead").values_list("pk", flat=True))
    for game in apps.get_model("games.Game").objects.all():
        rewrite(game, "gift" if game.pk in ahead else "cash")
    for basket in baskets.exclude(gifts=[]):
        if isinstance(basket.gifts[0][0], str):
            basket.gifts = [[row("gift", kind, cents), cents] for kind, cents in basket.gifts]
            basket.save(update_fields=["gifts"])
    for kind, (name, *_) in KINDS.items():
        awards.filter(prize=kind).update(name=name)
    awards.filter(game__in=ahead).update(form="gift")
    for old, new in RANKINGS.items():
        apps.get_model("games.RollOff").objects.filter(ranking=old).update(ranking=new)
