"""Presence gains a place, and moves to `realtime` with its table as it is."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("hall", "0002_networks")]

    operations = [
        migrations.RemoveConstraint("presence", "present_once"),
        migrations.AddField(
            "presence", "place", models.CharField(db_default="lounge", max_length=40)
        ),
        migrations.AddConstraint(
            "presence",
            models.UniqueConstraint(fields=("place", "process", "user"), name="in_a_place_once"),
        ),
        migrations.SeparateDatabaseAndState(state_operations=[migrations.DeleteModel("Presence")]),
    ]
