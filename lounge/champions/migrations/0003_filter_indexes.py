from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("champions", "0002_networks"),
        ("tables", "0007_filter_indexes"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddIndex(
            model_name="win",
            index=models.Index(fields=["day"], name="wins_by_date"),
        ),
        migrations.AddIndex(
            model_name="win",
            index=models.Index(
                condition=models.Q(("void_reason", ""), _negated=True),
                fields=["game", "seat"],
                name="voided_wins",
            ),
        ),
    ]
