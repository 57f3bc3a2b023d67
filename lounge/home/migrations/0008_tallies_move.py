"""Walls are now counted by `tables.Tally`, again from the games."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("home", "0007_nameless_log_entries"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="hometable",
            name="tallied_to",
        ),
        migrations.RemoveField(
            model_name="hometable",
            name="tally",
        ),
    ]
