from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nights", "0006_round_games")]

    operations = [
        migrations.AddField(
            "night", "revision", models.PositiveIntegerField(default=0, editable=False)
        ),
        migrations.AddField("entrant", "reminded", models.BooleanField(default=False)),
    ]
