"""Wins that staff had already voided give back their coins, as later ones do."""

from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps
from django.db.models import F


def take_back(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    entry = apps.get_model("home", "LedgerEntry")
    paid = entry.objects.filter(
        reason="win", amount__gt=0, game__wins__user=F("user"), game__wins__void_reason__gt=""
    )
    entry.objects.bulk_create(
        entry(user_id=one.user_id, game_id=one.game_id, reason="correction", amount=-one.amount)
        for one in paid.distinct()
    )


class Migration(migrations.Migration):
    dependencies = [("home", "0002_corrections"), ("champions", "0001_initial")]
    operations = [migrations.RunPython(take_back)]
