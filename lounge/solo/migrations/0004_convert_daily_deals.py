from typing import Any

from django.db import migrations
from django.db.models import Min


def convert(apps: Any, schema_editor: Any) -> None:
    """A day's rules and opponents are read from its first game. With none, nobody saw its cards."""
    Game, Deal, Attempt = map(apps.get_model, ("tables.Game", "solo.Deal", "solo.Attempt"))
    sealed = Game.objects.filter(sealed_until__isnull=False).order_by()
    first_games = dict(sealed.values_list("secret").annotate(Min("pk")))
    for old in apps.get_model("solo.DailyDeal").objects.order_by("day"):
        if old.secret not in first_games:
            continue
        game = Game.objects.get(pk=first_games[old.secret])
        house = game.players.exclude(house=None).order_by("seat")
        deal = Deal.objects.create(
            day=old.day,
            closes_at=game.sealed_until,
            secret=old.secret,
            shuffle_version=game.shuffle_version,
            preset=game.preset.slug if game.preset else "",
            rules_name=game.rules_name,
            rules=game.settings,
            level=game.house_level,
            opponents=list(house.values_list("house__avatar", flat=True)),
        )
        Attempt.objects.bulk_create(
            Attempt(deal=deal, game_id=game_id, user_id=user_id)
            for game_id, user_id in old.games.order_by("pk").values_list("game", "user")
        )


class Migration(migrations.Migration):
    dependencies = [("solo", "0003_deals")]

    operations = [migrations.RunPython(convert)]
