"""Make room for the night's new record, beside 1.0's."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0002_index_taps"), ("schedule", "0002_carry_1_0_over")]

    operations = [
        migrations.RemoveIndex(
            model_name="table",
            name="games_table_game_id_fe478f_idx",
        ),
        migrations.RenameModel(
            old_name="Table",
            new_name="Seating",
        ),
        migrations.RenameModel(
            old_name="Mark",
            new_name="CopiedResult",
        ),
        migrations.RenameField(
            model_name="tap",
            old_name="table",
            new_name="seating",
        ),
        migrations.RenameField(
            model_name="sheet",
            old_name="typed",
            new_name="was_typed",
        ),
        migrations.RemoveConstraint(
            model_name="copiedresult",
            name="one_mark_a_round",
        ),
        migrations.RemoveConstraint(
            model_name="sheet",
            name="one_sheet_each",
        ),
        migrations.RemoveIndex(
            model_name="tap",
            name="notable_taps",
        ),
        migrations.AddField(
            model_name="copiedresult",
            name="voided_by",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="rolloff",
            name="tied_at",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="rolloff",
            name="voided_by",
            field=models.CharField(blank=True, max_length=100),
        ),
        migrations.AddField(
            model_name="seating",
            name="version",
            field=models.BigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="sheet",
            name="free",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="copiedresult",
            name="game",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="copied", to="games.game"
            ),
        ),
        migrations.AlterField(
            model_name="seating",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="seatings",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="tap",
            name="status",
            field=models.CharField(
                choices=[("counted", "Counted"), ("held", "Held"), ("void", "Void")],
                default="counted",
                max_length=7,
            ),
        ),
        migrations.AddIndex(
            model_name="seating",
            index=models.Index(fields=["game"], name="seatings_by_game"),
        ),
        migrations.AddConstraint(
            model_name="copiedresult",
            constraint=models.UniqueConstraint(
                condition=models.Q(("voided_by", "")), fields=("sheet", "round"), name="one_copy"
            ),
        ),
        migrations.RemoveConstraint(
            model_name="award",
            name="one_winner",
        ),
        migrations.AddField(
            model_name="award",
            name="form",
            field=models.CharField(default="cash", max_length=7),
        ),
        migrations.AddField(
            model_name="award",
            name="item",
            field=models.CharField(blank=True, max_length=80),
        ),
        migrations.AddField(
            model_name="award",
            name="name",
            field=models.CharField(default="", max_length=60),
        ),
        migrations.AddField(
            model_name="rolloff",
            name="shared",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="award",
            name="detail",
            field=models.CharField(blank=True, max_length=120),
        ),
        migrations.AlterField(
            model_name="award",
            name="prize",
            field=models.CharField(max_length=40),
        ),
        migrations.AlterField(
            model_name="rolloff",
            name="ranking",
            field=models.CharField(max_length=40),
        ),
        migrations.AddConstraint(
            model_name="award",
            constraint=models.UniqueConstraint(
                fields=("game", "prize", "winner"), name="one_award"
            ),
        ),
        migrations.AddField(
            model_name="sheet",
            name="typed",
            field=models.JSONField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="copiedresult",
            name="points",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="nightresult",
            name="more",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AddField(
            model_name="nightresult",
            name="sheet_more",
            field=models.JSONField(blank=True, default=dict),
        ),
        migrations.AlterField(
            model_name="tap",
            name="kind",
            field=models.CharField(max_length=24),
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("action_id", models.CharField(max_length=44, primary_key=True, serialize=False)),
                ("version", models.BigIntegerField(default=0)),
                ("device", models.CharField(blank=True, max_length=40)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="receipts",
                        to="games.game",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("dealt", models.JSONField(blank=True, default=list)),
                ("started_at", models.DateTimeField(blank=True, null=True)),
                ("opened", models.BigIntegerField(default=0)),
                ("bell", models.BigIntegerField(blank=True, null=True)),
                ("done", models.BigIntegerField(blank=True, null=True)),
                (
                    "rung_for",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("score", "What was rolled on a table’s pad"),
                            ("word", "The hostess’s word"),
                            ("winner", "A winner that she named"),
                        ],
                        max_length=6,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.game",
                    ),
                ),
                ("rung_at", models.PositiveSmallIntegerField(default=1)),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "number"), name="one_round")
                ],
            },
        ),
        migrations.CreateModel(
            name="Stint",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("voided_by", models.CharField(blank=True, max_length=100)),
                ("first_round", models.PositiveSmallIntegerField()),
                ("last_round", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="stints",
                        to="games.sheet",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Tally",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("voided_by", models.CharField(blank=True, max_length=100)),
                ("action_id", models.CharField(max_length=44, unique=True)),
                ("by", models.CharField(max_length=100)),
                ("device", models.CharField(blank=True, max_length=40)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("round", models.PositiveSmallIntegerField()),
                ("kind", models.CharField(max_length=20)),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("counted", "Counted"),
                            ("held", "Held"),
                            ("doubted", "Doubted"),
                            ("same", "The same one that another screen entered"),
                            ("void", "Void"),
                        ],
                        default="doubted",
                        max_length=7,
                    ),
                ),
                ("version", models.BigIntegerField()),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tallies",
                        to="games.game",
                    ),
                ),
                (
                    "rolled_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.sheet",
                    ),
                ),
                (
                    "tap",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tally",
                        to="games.tap",
                    ),
                ),
                (
                    "grabber",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.sheet",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "tallies",
            },
        ),
        migrations.CreateModel(
            name="Hold",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("action_id", models.CharField(max_length=44)),
                (
                    "why",
                    models.CharField(
                        choices=[
                            ("reseated", "The seats had changed"),
                            ("late", "It came after the table’s result"),
                            ("closed", "It came after the night was closed"),
                            ("no_pencil", "Another device was keeping score"),
                            ("head_won", "The head table had already won"),
                            ("ended", "That table had already ended the round"),
                            ("rung", "The bell had rung"),
                            ("double", "Another screen had entered this roll too"),
                        ],
                        max_length=9,
                    ),
                ),
                ("undo", models.BooleanField(default=False)),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="holds",
                        to="games.game",
                    ),
                ),
                (
                    "tap",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.tap",
                    ),
                ),
                (
                    "tally",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.tally",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="OwnRules",
            fields=[
                (
                    "night",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="schedule.night",
                    ),
                ),
                ("changes", models.JSONField()),
            ],
            options={
                "verbose_name_plural": "own rules",
            },
        ),
        migrations.CreateModel(
            name="TrophyWord",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("trophy", models.CharField(max_length=20)),
                ("round", models.PositiveSmallIntegerField(default=0)),
                ("version", models.BigIntegerField(default=0)),
                ("agreed", models.JSONField(blank=True, null=True)),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="trophy_words",
                        to="games.game",
                    ),
                ),
                (
                    "sheet",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.sheet",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("game", "trophy"), name="one_word")
                ],
            },
        ),
    ]
