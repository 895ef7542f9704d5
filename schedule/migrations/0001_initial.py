import django.db.models.deletion
import uuid
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('members', '0001_initial'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name='Night',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('date', models.DateField(db_index=True)),
                ('moved_from', models.DateField(blank=True, null=True)),
                ('extra', models.BooleanField(default=False)),
                ('venue', models.CharField(blank=True, max_length=200)),
                ('doors', models.TimeField(blank=True, null=True)),
                ('first_roll', models.TimeField(blank=True, null=True)),
                ('home_by', models.TimeField(blank=True, null=True)),
                ('theme', models.CharField(blank=True, max_length=80)),
                ('note', models.TextField(blank=True, max_length=500)),
                ('swap_to_miss', models.BooleanField(default=False)),
                ('uid', models.UUIDField(default=uuid.uuid4, editable=False)),
                ('revision', models.PositiveIntegerField(default=0)),
                ('status', models.CharField(choices=[('planned', 'Planned'), ('playing', 'Playing'), ('done', 'Done'), ('canceled', 'Canceled')], default='planned', max_length=8)),
                ('co_hostess', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('fuzzy_dice_holder', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('hostess', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('swap_for', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='schedule.night')),
            ],
        ),
        migrations.CreateModel(
            name='Turn',
            fields=[
                ('member', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='+', serialize=False, to=settings.AUTH_USER_MODEL)),
                ('month', models.DateField()),
            ],
        ),
        migrations.CreateModel(
            name='Basket',
            fields=[
                ('night', models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, primary_key=True, related_name='basket', serialize=False, to='schedule.night')),
                ('state', models.CharField(choices=[('open', 'Open'), ('playing', 'Playing'), ('settled', 'Settled'), ('given', 'Given Away')], default='open', max_length=7)),
                ('dues_cents', models.PositiveIntegerField(blank=True, null=True)),
                ('dues_when', models.CharField(blank=True, choices=[('door', 'At the door, from whoever plays'), ('ahead', 'A month ahead, from each regular')], max_length=5)),
                ('gifts', models.JSONField(blank=True, default=list)),
            ],
        ),
        migrations.CreateModel(
            name='Errand',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('messages', models.ManyToManyField(related_name='+', to='members.message')),
                ('night', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='schedule.night')),
                ('sender', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
        ),
        migrations.CreateModel(
            name='Decline',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='declines', to='schedule.night')),
                ('sub', models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('night', 'sub'), name='one_decline_a_sub')],
            },
        ),
        migrations.CreateModel(
            name='Seat',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('answer', models.CharField(blank=True, choices=[('coming', 'Coming'), ('late', 'Late'), ('out', 'Out')], max_length=6)),
                ('after_deadline', models.BooleanField(default=False)),
                ('wants_sub', models.BooleanField(default=False)),
                ('brings', models.CharField(blank=True, max_length=80)),
                ('night', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='seats', to='schedule.night')),
                ('regular', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
                ('sub', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.PROTECT, related_name='+', to=settings.AUTH_USER_MODEL)),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('night', 'regular'), name='one_seat_a_regular'), models.UniqueConstraint(fields=('night', 'sub'), name='one_seat_a_sub')],
            },
        ),
    ]
