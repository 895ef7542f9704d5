"""Tell the schedule when each night was started, and who was checked in for a waiting draw."""

import datetime as dt

from django.utils import timezone


def hand_down(apps):
    Game, Night = apps.get_model("games", "Game"), apps.get_model("schedule", "Night")
    Member, Tick = apps.get_model("members", "Member"), apps.get_model("schedule", "Tick")
    for game in Game.objects.select_related("night"):
        if game.stage != "seating":
            Night.objects.filter(pk=game.pk).update(started_at=game.drawn_at)
            continue
        seats = list(game.night.seats.all())
        members = Member.objects.filter(is_active=True).exclude(kind="guest")
        answers = {m.pk: "coming" if m.kind == "regular" else "out" for m in members}
        answers |= {s.regular_id: s.answer for s in seats if s.regular_id in answers and s.answer}
        answers |= {s.sub_id: "coming" for s in seats if s.sub_id}
        drawn = set(game.sheets.values_list("member", flat=True))
        # An older draw had already given way to the answers, and its guests were left unchecked.
        recent = game.drawn_at >= timezone.now() - dt.timedelta(hours=16)
        coming = {pk for pk, answer in answers.items() if answer == "coming"}
        Tick.objects.bulk_create(
            Tick(
                night_id=game.pk,
                member_id=pk,
                here=recent and pk in drawn,
                answer=answers.get(pk, "out"),
            )
            for pk in (drawn ^ coming if recent else drawn - answers.keys())
        )
