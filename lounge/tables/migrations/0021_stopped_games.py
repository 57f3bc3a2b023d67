from django.db import migrations, models

ENDINGS = [
    ("won", "Won"),
    ("abandoned", "Abandoned"),
    ("closed", "Stopped"),
    ("stalled", "Stalled"),
]


class Migration(migrations.Migration):
    dependencies = [("tables", "0020_saved_local_words")]

    operations = [
        migrations.AlterField(
            "game", "ending", models.CharField(blank=True, choices=ENDINGS, max_length=10)
        )
    ]
