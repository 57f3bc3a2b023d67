"""Tables that were "arranged", and an apartment's "standing" ones, get kinds of their own."""

from typing import Any

from django.db import migrations, models

LESSON_SECRET = f"{355112:064x}"


def split_kinds(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects
    tables.filter(pk__in=apps.get_model("home", "HomeTable").objects.values("table")).update(
        kind="home"
    )
    # Judged by the game, because a climb or a daily try is deleted with its player's account.
    arranged = tables.filter(kind="arranged")
    arranged.filter(games__time_limit__isnull=False).update(kind="night")
    arranged.filter(games__sealed_until__isnull=False).update(kind="daily")
    arranged.filter(games__secret=LESSON_SECRET).update(kind="lesson")
    arranged.update(kind="ladder")


def join_kinds(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects
    tables.filter(kind="home").update(kind="standing")
    tables.filter(kind__in=["night", "daily", "lesson", "ladder"]).update(kind="arranged")


class Migration(migrations.Migration):
    dependencies = [("tables", "0015_why_cleared"), ("home", "0001_initial")]

    operations = [
        migrations.AlterField("table", "kind", models.CharField(default="opened", max_length=20)),
        migrations.RunPython(split_kinds, join_kinds),
    ]
