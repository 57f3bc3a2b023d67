from django.db import migrations, models

import lounge.tables.models.games


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]

    operations = [
        # Stored scores were given by edition 1, whichever is the newest when this runs.
        migrations.AddField("score", "house_edition", models.PositiveSmallIntegerField(default=1)),
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "score",
                    "house_edition",
                    models.PositiveSmallIntegerField(
                        default=lounge.tables.models.games.newest_edition
                    ),
                )
            ]
        ),
    ]
