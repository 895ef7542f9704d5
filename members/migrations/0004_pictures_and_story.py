import django.db.models.deletion
import members.models.picture
from django.db import migrations, models

PRESET_CUSTOMS = {
    "No children.",
    "No phone calls during a round, except from the babysitter.",
    "No men, no children.",
}


def begin_the_story(apps, schema_editor):
    """With what the club wrote under its rules. That stays there too, since some of it is rules."""
    for club in apps.get_model("members", "Club").objects.all():
        own = [line for line in club.customs.splitlines() if line.strip() not in PRESET_CUSTOMS]
        if text := "\n".join(own).strip():
            apps.get_model("members", "Story").objects.create(text=text)
            club.story_for = "members"
            club.save(update_fields=["story_for"])


class Migration(migrations.Migration):

    dependencies = [
        ('members', '0003_carry_1_0_over'),
    ]

    operations = [
        migrations.AddField(
            model_name='club',
            name='story_for',
            field=models.CharField(blank=True, choices=[('members', 'Members'), ('anyone', 'Anyone')], max_length=7),
        ),
        migrations.CreateModel(
            name='Picture',
            fields=[
                ('id', models.CharField(default=members.models.picture.new_id, editable=False, max_length=32, primary_key=True, serialize=False)),
                ('large', models.BinaryField(db_default=b'')),
                ('small', models.BinaryField(db_default=b'')),
                ('width', models.PositiveSmallIntegerField()),
                ('height', models.PositiveSmallIntegerField()),
                ('digest', models.CharField(max_length=64)),
            ],
            options={
                'base_manager_name': 'objects',
                'constraints': [models.CheckConstraint(condition=models.Q(('id__regex', '^[0-9a-f]{32}$')), name='picture_id_is_hex')],
            },
        ),
        migrations.AddField(
            model_name='member',
            name='face',
            field=models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='members.picture'),
        ),
        migrations.CreateModel(
            name='RemovedPicture',
            fields=[
                ('id', models.CharField(max_length=32, primary_key=True, serialize=False)),
                ('at', models.DateTimeField()),
            ],
            options={
                'constraints': [models.CheckConstraint(condition=models.Q(('id__regex', '^[0-9a-f]{32}$')), name='removed_id_is_hex')],
            },
        ),
        migrations.CreateModel(
            name='Story',
            fields=[
                ('id', models.PositiveSmallIntegerField(default=1, editable=False, primary_key=True, serialize=False)),
                ('text', models.TextField(blank=True)),
                ('picture', models.OneToOneField(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='members.picture')),
            ],
            options={
                'verbose_name_plural': 'story',
                'constraints': [models.CheckConstraint(condition=models.Q(('id', 1)), name='one_story')],
            },
        ),
        migrations.RunPython(begin_the_story, migrations.RunPython.noop),
    ]
