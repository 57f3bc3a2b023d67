"""A void that was cut short used to be marked by leaving its game unannounced."""

from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps


def take_up_unfinished_work(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    entries = apps.get_model("ratings", "Entry").objects.filter(game__announced=False)
    if first := entries.order_by("at", "game_id").first():
        work = apps.get_model("ratings", "Recalculation").objects
        work.create(at=first.at, game_id=first.game_id, since=first.at)


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0002_tallies_move"),
    ]

    operations = [
        migrations.CreateModel(
            name="Recalculation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
                ("game_id", models.BigIntegerField()),
                ("since", models.DateTimeField()),
                ("worker", models.CharField(blank=True, max_length=16)),
                ("worked_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RunPython(take_up_unfinished_work, migrations.RunPython.noop),
    ]
