from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0006_history_indexes"),
    ]

    operations = [
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["dealt_at"], name="games_by_date"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(
                    ("ending", "abandoned"),
                    ("ending", "closed"),
                    ("ending", "stalled"),
                    _connector="OR",
                ),
                fields=["ending", "id"],
                name="games_not_won",
            ),
        ),
    ]
