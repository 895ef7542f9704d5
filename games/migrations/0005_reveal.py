from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0004_carry_1_0_over")]

    operations = [
        migrations.AddField("game", "reveal_ends_at", models.DateTimeField(blank=True, null=True))
    ]
