"""Write 1.0's nights and rules in their new form, and drop the old."""

import django.db.models.deletion
from django.db import migrations, models

from games.migrations import _door, _nights, _prizes, _rules

OLD_FIELDS = {
    "copiedresult": ["member"],
    "game": [
        "bell",
        "bell_by_score",
        "fuzzy_confirmed",
        "fuzzy_round",
        "fuzzy_sheet",
        "fuzzy_version",
        "last_bell",
        "last_word",
        "round_started",
        "started_at",
    ],
    "logentry": ["action_id"],
    "seating": ["people"],
    "sheet": [
        "away",
        "babies",
        "buncos",
        "first_round",
        "last_round",
        "losses",
        "member",
        "pays",
        "stand_in",
        "stand_in_last_round",
        "was_typed",
        "wins",
    ],
    "tap": ["about", "game", "held_because", "mark", "roller", "round", "sheet", "version"],
}


def carry_over(apps, schema_editor):
    # Postgres won't alter a table that has checks waiting.
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    _door.hand_down(apps)
    _nights.carry_over(apps, schema_editor)
    _prizes.write_rows(apps)
    _rules.rewrite(apps)
    _nights.add_babies_to_history(apps)


class Migration(migrations.Migration):
    dependencies = [("games", "0003_make_room")]

    operations = [
        migrations.RunPython(carry_over),
        *(
            migrations.RemoveField(model, name)
            for model, names in OLD_FIELDS.items()
            for name in names
        ),
        migrations.AlterField(
            model_name="tap",
            name="seating",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="taps", to="games.seating"
            ),
        ),
    ]
