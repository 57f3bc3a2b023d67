from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nights", "0005_phase")]

    operations = [
        migrations.RemoveConstraint("score", "scored_once"),
        migrations.RenameModel("Fixture", "RoundGame"),
        migrations.RenameField("score", "fixture", "round_game"),
        migrations.AddConstraint(
            "score", models.UniqueConstraint(fields=("round_game", "seat"), name="scored_once")
        ),
        migrations.AlterField(
            "roundgame",
            "night",
            models.ForeignKey(
                "nights.night", models.CASCADE, related_name="round_games", db_index=False
            ),
        ),
    ]
