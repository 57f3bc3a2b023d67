from django.db import migrations, models

import lounge.tables.models.games


class Migration(migrations.Migration):
    dependencies = [("tables", "0021_stopped_games")]

    operations = [
        # Stored games were dealt against edition 1, whichever is the newest when this runs.
        migrations.AddField("game", "house_edition", models.PositiveSmallIntegerField(default=1)),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "game",
                    "house_edition",
                    models.PositiveSmallIntegerField(
                        default=lounge.tables.models.games.newest_edition
                    ),
                )
            ]
        ),
    ]
