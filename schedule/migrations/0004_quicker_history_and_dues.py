import django.db.models.expressions
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):

    dependencies = [
        ('schedule', '0003_photos'),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name='tab',
            index=models.Index(condition=models.Q(models.Q(('dues', django.db.models.expressions.CombinedExpression(models.F('waived'), '+', models.F('paid'))), _negated=True), ('taken__gt', models.F('won')), _connector='OR'), fields=['member'], name='unsettled_tabs'),
        ),
    ]
