"""Profiles are now counted by `tables.Tally`, again from the games."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0001_initial"),
    ]

    operations = [
        migrations.DeleteModel(
            name="Tally",
        ),
    ]
