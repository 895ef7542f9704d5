"""Take the ledger from `members`, add what 1.0 lacked, and fill that in from what it kept."""

import re

import django.contrib.postgres.fields
import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

# The tables as `members` hands them over.
TABLES = [
    migrations.CreateModel(
        name="Account",
        fields=[
            ("name", models.CharField(max_length=30, primary_key=True, serialize=False)),
            ("balance", models.BigIntegerField(default=0)),
            ("prizes", models.BigIntegerField(default=0)),
        ],
    ),
    migrations.CreateModel(
        name="Entry",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "kind",
                models.CharField(
                    choices=[
                        ("dues", "Dues"),
                        ("seat", "Dues"),
                        ("payment", "Payment"),
                        ("for_friend", "Paid for a friend"),
                        ("refund", "Refund"),
                        ("waived", "Dues waived"),
                        ("forgiven", "Waived, and covered by the kitty"),
                        ("prize", "Prize won"),
                        ("handed", "Prize handed over"),
                        ("donated", "Prize given to the kitty"),
                        ("returned", "Prize given back"),
                        ("hosting", "For the hostess"),
                        ("raised", "Raised for a cause"),
                        ("donation", "Donation to a cause"),
                        ("sent", "Sent to a cause"),
                        ("gift_money", "Money for gifts"),
                        ("change", "Gift money returned"),
                        ("repaid", "Repaid for gifts"),
                        ("cause", "Given to a cause"),
                        ("paid_out", "Prizes of a night with no scores"),
                        ("leftover", "Left in the basket"),
                        ("shortfall", "Basket topped up"),
                        ("opening", "Opening balance"),
                        ("spent", "Spending"),
                        ("gift", "Added to the kitty"),
                        ("counted", "Difference found by counting"),
                        ("moved", "Money moved"),
                    ],
                    max_length=10,
                ),
            ),
            ("cents", models.PositiveIntegerField()),
            (
                "night",
                models.ForeignKey(
                    blank=True,
                    db_constraint=False,
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to="schedule.night",
                ),
            ),
            ("memo", models.CharField(blank=True, max_length=200)),
            ("action", models.CharField(blank=True, db_index=True, max_length=60)),
            ("part", models.PositiveSmallIntegerField(default=0)),
            ("at", models.DateTimeField()),
            ("date", models.DateField(db_index=True)),
            (
                "by",
                models.ForeignKey(
                    blank=True,
                    db_index=False,
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
            (
                "member",
                models.ForeignKey(
                    blank=True,
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
            (
                "reverses",
                models.OneToOneField(
                    blank=True,
                    null=True,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="reversal",
                    to="schedule.entry",
                ),
            ),
            (
                "source",
                models.ForeignKey(
                    db_index=False,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to="schedule.account",
                ),
            ),
            (
                "target",
                models.ForeignKey(
                    db_index=False,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to="schedule.account",
                ),
            ),
        ],
        options={
            "verbose_name_plural": "entries",
            "indexes": [
                models.Index(fields=["source", "date"], name="entries_from"),
                models.Index(fields=["target", "date"], name="entries_to"),
            ],
            "constraints": [
                models.CheckConstraint(
                    condition=models.Q(("cents__gt", 0)), name="entry_moves_something"
                ),
                models.CheckConstraint(
                    condition=models.Q(("source", models.F("target")), _negated=True),
                    name="entry_has_two_accounts",
                ),
                models.UniqueConstraint(
                    condition=models.Q(("action", ""), _negated=True),
                    fields=("action", "part"),
                    name="action_taken_once",
                ),
            ],
        },
    ),
    migrations.CreateModel(
        name="Tab",
        fields=[
            (
                "id",
                models.BigAutoField(
                    auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                ),
            ),
            (
                "night",
                models.ForeignKey(
                    db_constraint=False,
                    db_index=False,
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to="schedule.night",
                ),
            ),
            ("dues", models.BigIntegerField(default=0)),
            ("waived", models.BigIntegerField(default=0)),
            ("paid", models.BigIntegerField(default=0)),
            ("won", models.BigIntegerField(default=0)),
            ("taken", models.BigIntegerField(default=0)),
            (
                "member",
                models.ForeignKey(
                    on_delete=django.db.models.deletion.PROTECT,
                    related_name="+",
                    to=settings.AUTH_USER_MODEL,
                ),
            ),
        ],
        options={
            "indexes": [
                models.Index(
                    condition=models.Q(("won__gt", models.F("taken"))),
                    fields=["member"],
                    name="prizes_waiting",
                )
            ],
            "constraints": [models.UniqueConstraint(fields=("night", "member"), name="one_tab")],
        },
    ),
]
CO_HOSTESSES = """
    UPDATE schedule_night SET co_hostess_ids = ARRAY[co_hostess_id] WHERE co_hostess_id IS NOT NULL
"""
# When wasn't kept, so answers given so far count as given at once.
ANSWERS = "UPDATE schedule_seat SET answered_at = now() WHERE answer <> ''"
KEEPERS = """
    INSERT INTO schedule_keeper (night_id, trophy, name, them, member_id)
    SELECT id, 'fuzzy_dice', 'fuzzy dice', 'them', fuzzy_dice_holder_id
    FROM schedule_night WHERE fuzzy_dice_holder_id IS NOT NULL ORDER BY id
"""


def carry_over(apps, schema_editor):
    # Postgres won't alter a table that has checks waiting.
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    for statement in (CO_HOSTESSES, ANSWERS, KEEPERS):
        schema_editor.execute(statement)
    note_guests(apps)
    drop_links(apps)


def note_guests(apps):
    """Who was a guest wasn't kept, so whoever paid her own way on a closed night still does."""
    charges = apps.get_model("schedule.Entry").objects.filter(
        kind="seat",
        reverses=None,
        reversal=None,
        night__basket__state="settled",
        night__basket__dues_when="ahead",
    )
    guests = apps.get_model("schedule.Night").guests.through
    paid = set(charges.values_list("night", "member"))
    guests.objects.bulk_create(guests(night_id=night, member_id=her) for night, her in paid)


def drop_links(apps):
    """A link is now chosen when the text is read, since one person's must not go to a group."""
    for errand in apps.get_model("schedule", "Errand").objects.all():
        errand.text = re.sub(r" https?://[^/\s]+/(sub/[\w-]+/|nights/\d+/)?$", "", errand.text)
        errand.save(update_fields=["text"])


class Migration(migrations.Migration):
    dependencies = [("members", "0003_carry_1_0_over"), ("schedule", "0001_initial")]

    operations = [
        migrations.SeparateDatabaseAndState(state_operations=TABLES),
        migrations.AlterField(
            model_name="entry",
            name="night",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="schedule.night",
            ),
        ),
        migrations.AlterField(
            model_name="tab",
            name="night",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to="schedule.night",
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="on_paper",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="night",
            name="started_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Tick",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("here", models.BooleanField()),
                ("answer", models.CharField(max_length=6)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="ticks",
                        to="schedule.night",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("night", "member"), name="one_tick_each")
                ],
            },
        ),
        migrations.AddField(
            model_name="night",
            name="guests",
            field=models.ManyToManyField(
                blank=True, related_name="guest_nights", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="cause",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="night",
            name="name",
            field=models.CharField(blank=True, max_length=60),
        ),
        migrations.AddField(
            model_name="night",
            name="price_cents",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.RenameField(
            model_name="turn",
            old_name="month",
            new_name="date",
        ),
        migrations.AddField(
            model_name="night",
            name="co_hostess_ids",
            field=django.contrib.postgres.fields.ArrayField(
                base_field=models.BigIntegerField(), blank=True, default=list, size=None
            ),
        ),
        migrations.AddField(
            model_name="night",
            name="no_hostess",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="answered_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="leave",
            field=models.CharField(
                blank=True, choices=[("later", "Later"), ("asked", "Asked")], max_length=5
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="waiting",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="Keeper",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("trophy", models.CharField(max_length=20)),
                ("name", models.CharField(max_length=30)),
                ("them", models.CharField(max_length=4)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="keepers",
                        to="schedule.night",
                    ),
                ),
            ],
            options={
                "ordering": ("pk",),
                "constraints": [
                    models.UniqueConstraint(fields=("night", "trophy"), name="one_keeper")
                ],
            },
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("cents", models.PositiveIntegerField()),
                ("since", models.DateTimeField()),
                ("at", models.DateTimeField()),
                (
                    "member",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="schedule.night",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="errand",
            name="change",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="errand",
            name="opened",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="errand",
            name="path",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="night",
            name="own_gifts",
            field=models.BooleanField(blank=True, null=True),
        ),
        migrations.RunPython(carry_over),
        migrations.RemoveField(
            model_name="night",
            name="co_hostess",
        ),
        migrations.RemoveField(
            model_name="night",
            name="fuzzy_dice_holder",
        ),
    ]
