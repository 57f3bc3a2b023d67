from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("solo", "0005_drop_daily_games")]

    operations = [
        migrations.AddField(
            "deal",
            "house_edition",
            models.PositiveSmallIntegerField(default=1),
            preserve_default=False,
        )
    ]
