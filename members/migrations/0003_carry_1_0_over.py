"""Hand the ledger to `schedule`, and add what 1.0 lacked."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

LEDGER = ["Tab", "Entry", "Account"]


class Migration(migrations.Migration):
    dependencies = [("members", "0002_ledger_is_permanent"), ("sessions", "0001_initial")]

    operations = [
        # The tables are renamed, so their rows, indexes and trigger go with them.
        migrations.SeparateDatabaseAndState(
            database_operations=[
                migrations.AlterModelTable(name, f"schedule_{name.lower()}") for name in LEDGER
            ],
            state_operations=[migrations.DeleteModel(name) for name in LEDGER],
        ),
        migrations.AddField(
            model_name="member",
            name="other_names",
            field=models.TextField(blank=True, editable=False),
        ),
        migrations.AddField(
            model_name="link",
            name="emailed",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="link",
            name="used_on",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="member",
            name="sign_in_changed_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="is_treasurer",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="club",
            name="hostesses",
            field=models.PositiveSmallIntegerField(default=1),
        ),
        migrations.AddField(
            model_name="club",
            name="meets_from",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="months_off",
            field=models.JSONField(blank=True, default=list),
        ),
        migrations.AddField(
            model_name="club",
            name="seats",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="signs_up",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="club",
            name="venue",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="member",
            name="hosts_in",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="leave_from",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="member",
            name="leave_until",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AlterField(
            model_name="club",
            name="meets_week",
            field=models.SmallIntegerField(
                choices=[
                    (1, "the first"),
                    (2, "the second"),
                    (3, "the third"),
                    (4, "the fourth"),
                    (-1, "the last"),
                    (13, "the first and third"),
                    (24, "the second and fourth"),
                    (7, "every"),
                    (14, "every other"),
                    (0, "dates that we pick"),
                ],
                default=2,
            ),
        ),
        migrations.AddField(
            model_name="club",
            name="pay_by",
            field=models.CharField(blank=True, max_length=10),
        ),
        migrations.AddField(
            model_name="club",
            name="pay_to",
            field=models.CharField(blank=True, max_length=254),
        ),
        migrations.AddField(
            model_name="message",
            name="pushed_at",
            field=models.DateTimeField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128)),
                ("endpoint", models.CharField(max_length=2000)),
                ("p256dh", models.CharField(max_length=100)),
                ("auth", models.CharField(max_length=30)),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("taken", models.JSONField(default=list)),
                ("failures", models.PositiveIntegerField(default=0)),
                ("try_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "member",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="sessions.session",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="club",
            name="forming",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="club",
            name="full_at",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.CreateModel(
            name="Knock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=40)),
                ("phone", models.CharField(blank=True, max_length=40)),
                ("browser", models.CharField(max_length=64)),
                ("source", models.CharField(max_length=60)),
                ("dice", models.CharField(max_length=3)),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("let_in", "Let In"),
                            ("turned_down", "Turned Down"),
                            ("taken_back", "Taken Back"),
                        ],
                        default="waiting",
                        max_length=11,
                    ),
                ),
                (
                    "member",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "via",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="members.link",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MailAccount",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("address", models.CharField(max_length=254)),
                ("host", models.CharField(max_length=253)),
                ("port", models.PositiveIntegerField()),
                ("username", models.CharField(max_length=254)),
                ("sealed_password", models.TextField()),
            ],
            options={
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="one_mail_account")
                ],
            },
        ),
    ]
