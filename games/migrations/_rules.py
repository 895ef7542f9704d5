"""A plan of rounds, a table of rolls and a list of trophies, where 1.0 had six settings."""

ADDED = {
    "ends_round": "head",
    "round_seconds": 180,
    "bunco_rings": "never",
    "move_every": 1,
    "partners_every": 1,
}


def with_a_plan(rules):
    always = rules.pop("always_roll_for", 0)
    return ADDED | {"numbers": [always] * 6 if always else [1, 2, 3, 4, 5, 6]} | rules


def as_rows(old):
    rules = dict(old)
    baby, bunco = rules.pop("baby_points", 5), rules.pop("bunco_points", 21)
    grab, all_three = rules.pop("grab", False), rules.pop("grab_all_points", 3)
    trophy = "fuzzy_dice" if rules.pop("fuzzy_dice", True) else ""
    rolls = [
        row("one", "one of the number", "one", 1),
        row("two", "two of the number", "two", 2),
        row("baby", "baby Bunco" if baby else "overs", "triple", baby),
        row("bunco", "Bunco", "three", 0 if grab else bunco, tallied=True, trophy=trophy),
    ]
    if rules.pop("wipeout", False):
        rolls.append(
            row("wipeout", "wipeout", "faces", 0, detail="111", wipes=True, ends_turn=True)
        )
    return rules | {
        "rolls": rolls,
        "trophies": [{"key": trophy, "name": "fuzzy dice", "goes_home": True}] if trophy else [],
        "grab": {"die": 1, "all_three": all_three, "bunco_to": "roller"} if grab else None,
    }


def row(key, name, pattern, points, **rest):
    plain = {"detail": "", "wipes": False, "ends_turn": False, "tallied": False, "trophy": ""}
    return {"key": key, "name": name, "pattern": pattern, "points": points} | plain | rest


def rewrite(apps):
    for model in apps.get_model("members", "Club"), apps.get_model("games", "Game"):
        for pk, rules in model.objects.values_list("pk", "house_rules"):
            model.objects.filter(pk=pk).update(house_rules=as_rows(with_a_plan(rules)))
