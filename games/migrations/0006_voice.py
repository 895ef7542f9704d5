
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('games', '0005_reveal'),
    ]

    operations = [
        migrations.AddField(
            model_name='game',
            name='voice',
            field=models.CharField(blank=True, db_default='', default='', max_length=40),
        ),
    ]
