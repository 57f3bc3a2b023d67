"""Drops the column that 0005 took out of the model but left in the table."""

from django.db import migrations, models
from django.db.models.functions import Now


class Migration(migrations.Migration):
    dependencies = [("home", "0008_tallies_move")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AddField("visit", "here_until", models.DateTimeField(db_default=Now()))
            ]
        ),
        migrations.RemoveField("visit", "here_until"),
    ]
