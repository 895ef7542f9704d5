import datetime
import django.db.models.deletion
import django.utils.timezone
import members.models.link
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
    ]

    operations = [
        migrations.CreateModel(
            name='Member',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('password', models.CharField(max_length=128, verbose_name='password')),
                ('last_login', models.DateTimeField(blank=True, null=True, verbose_name='last login')),
                ('first_name', models.CharField(max_length=40)),
                ('last_name', models.CharField(blank=True, max_length=40)),
                ('label', models.CharField(editable=False, max_length=90)),
                ('kind', models.CharField(choices=[('regular', 'Regular'), ('sub', 'Sub'), ('guest', 'Guest')], default='regular', max_length=7)),
                ('is_organizer', models.BooleanField(default=False)),
                ('is_active', models.BooleanField(default=True)),
                ('username', models.CharField(blank=True, max_length=60, null=True, unique=True)),
                ('email', models.EmailField(blank=True, max_length=254)),
                ('phone', models.CharField(blank=True, max_length=40)),
                ('address', models.CharField(blank=True, max_length=200)),
                ('birthday_month', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('birthday_day', models.PositiveSmallIntegerField(blank=True, null=True)),
                ('food_notes', models.CharField(blank=True, max_length=200)),
                ('wants_reminders', models.BooleanField(default=True)),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Account',
            fields=[
                ('name', models.CharField(max_length=30, primary_key=True, serialize=False)),
                ('balance', models.BigIntegerField(default=0)),
                ('prizes', models.BigIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name='LinkRequest',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('email', models.EmailField(max_length=254)),
                ('source', models.CharField(max_length=60)),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name='Club',
            fields=[
                ('id', models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                ('name', models.CharField(max_length=60)),
                ('time_zone', models.CharField(default='America/Chicago', max_length=60)),
                ('meets_week', models.SmallIntegerField(default=2)),
                ('meets_weekday', models.SmallIntegerField(default=1)),
                ('doors', models.TimeField(default=datetime.time(19, 0))),
                ('first_roll', models.TimeField(default=datetime.time(19, 30))),
                ('home_by', models.TimeField(default=datetime.time(22, 30))),
                ('dues_cents', models.PositiveIntegerField(default=500)),
                ('dues_when', models.CharField(choices=[('door', 'At the door, from whoever plays'), ('ahead', 'A month ahead, from each regular')], default='door', max_length=5)),
                ('guests_bring_food', models.BooleanField(default=False)),
                ('set_out_per_table', models.CharField(blank=True, max_length=200)),
                ('set_out_for_room', models.CharField(blank=True, max_length=200)),
                ('customs', models.TextField(blank=True, max_length=2000)),
                ('house_rules', models.JSONField(default=dict)),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_club')],
            },
        ),
        migrations.CreateModel(
            name='Entry',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('kind', models.CharField(choices=[('dues', 'Monthly dues'), ('seat', 'Dues'), ('payment', 'Payment'), ('for_friend', 'Paid for a friend'), ('refund', 'Refund'), ('waived', 'Dues waived'), ('forgiven', 'Waived, and covered by the kitty'), ('prize', 'Prize won'), ('handed', 'Prize handed over'), ('donated', 'Prize given to the kitty'), ('returned', 'Prize given back'), ('gift_money', 'Money for gifts'), ('change', 'Gift money returned'), ('repaid', 'Repaid for gifts'), ('cause', 'Given to a cause'), ('leftover', 'Left in the basket'), ('shortfall', 'Basket topped up'), ('opening', 'Opening balance'), ('spent', 'Spending'), ('gift', 'Gift to the kitty'), ('counted', 'Difference found by counting'), ('moved', 'Money moved')], max_length=10)),
                ('cents', models.PositiveIntegerField()),
                ('night_id', models.BigIntegerField(blank=True, db_index=True, null=True)),
                ('memo', models.CharField(blank=True, max_length=200)),
                ('action', models.CharField(blank=True, db_index=True, max_length=60)),
                ('part', models.PositiveSmallIntegerField(default=0)),
                ('at', models.DateTimeField()),
                ('date', models.DateField(db_index=True)),
                ('by', models.ForeignKey(blank=True, db_index=False, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('member', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('reverses', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='reversal', to='members.entry')),
                ('source', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='members.account')),
                ('target', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to='members.account')),
            ],
            options={
                'verbose_name_plural': 'entries',
                'indexes': [models.Index(fields=['source', 'date'], name='entries_from'), models.Index(fields=['target', 'date'], name='entries_to')],
                'constraints': [models.CheckConstraint(condition=models.Q(('cents__gt', 0)), name='entry_moves_something'), models.CheckConstraint(condition=models.Q(('source', models.F('target')), _negated=True), name='entry_has_two_accounts'), models.UniqueConstraint(condition=models.Q(('action', ''), _negated=True), fields=('action', 'part'), name='action_taken_once')],
            },
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('token', models.CharField(default=members.models.link.new_token, max_length=40, unique=True)),
                ('purpose', models.CharField(max_length=20)),
                ('subject', models.CharField(blank=True, max_length=40)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField(blank=True, null=True)),
                ('used_at', models.DateTimeField(blank=True, null=True)),
                ('revoked_at', models.DateTimeField(blank=True, null=True)),
                ('member', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['purpose', 'subject'], name='members_lin_purpose_28e8b3_idx')],
            },
        ),
        migrations.CreateModel(
            name='Message',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('key', models.CharField(max_length=120, unique=True)),
                ('subject', models.CharField(max_length=200)),
                ('body', models.TextField()),
                ('path', models.CharField(blank=True, max_length=200)),
                ('action', models.CharField(blank=True, max_length=60)),
                ('signs_in', models.BooleanField(default=False)),
                ('on_home', models.BooleanField(default=True)),
                ('created_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('stale_at', models.DateTimeField(db_index=True)),
                ('send_at', models.DateTimeField(blank=True, null=True)),
                ('sent_at', models.DateTimeField(blank=True, null=True)),
                ('failures', models.PositiveIntegerField(default=0)),
                ('trouble', models.CharField(blank=True, max_length=200)),
                ('to', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(fields=['to', 'stale_at'], name='members_mes_to_id_7edf69_idx')],
            },
        ),
        migrations.CreateModel(
            name='Tab',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('night_id', models.BigIntegerField()),
                ('dues', models.BigIntegerField(default=0)),
                ('waived', models.BigIntegerField(default=0)),
                ('paid', models.BigIntegerField(default=0)),
                ('won', models.BigIntegerField(default=0)),
                ('taken', models.BigIntegerField(default=0)),
                ('member', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'indexes': [models.Index(condition=models.Q(('won__gt', models.F('taken'))), fields=['member'], name='prizes_waiting')],
                'constraints': [models.UniqueConstraint(fields=('night_id', 'member'), name='one_tab')],
            },
        ),
    ]
