from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("solo", "0001_initial")]

    operations = [
        migrations.RenameField("climb", "stage", "stop"),
        migrations.AlterField(
            "climb",
            "feat",
            models.BooleanField(default=False, help_text="Won with the stop's own feat."),
        ),
        migrations.AlterField(
            "climb",
            "paid",
            models.BooleanField(default=False, help_text="This game brought the stop's prize."),
        ),
    ]
