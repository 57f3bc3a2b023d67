"""Everything the lounge keeps about one person. What grows with each game comes in batches.

An app adds its part, under its own label, with `data_for(user)` in a module named `export`.
"""

import json
from collections.abc import Iterator
from importlib import import_module
from typing import Any

from django.apps import apps
from django.db.models import F
from django.utils.module_loading import module_has_submodule

from accounts.models import User
from lounge.champions import wins
from lounge.hall.models import Block
from lounge.lib.batches import in_batches
from lounge.profiles import history
from lounge.tables.games.records import records_of
from lounge.tables.kinds import is_sealed_from
from lounge.tables.models import Game, Seat, Table, Tally
from lounge.tables.models.games import prefetch_players
from lounge.tables.values.results import by_user
from whot import Record

GAMES_IN_A_BATCH = 50
STEPS_IN_A_BATCH = 3000


def data_for(user: User) -> dict[str, Any]:
    blocks = Block.objects.filter(user=user).select_related("blocked")
    return {
        "account": {
            "name": user.name,
            "guest": user.is_guest,
            "email": user.email or user.new_email,
            "unconfirmed_email": user.new_email,
            "has_recovery_code": bool(user.recovery_digest),
            "invited_to_sign_up": user.invited_to_keep,
            "devices": [
                {"browser": device.agent, "used_at": device.used_at}
                for device in user.devices.select_related("session").order_by("pk")
            ],
            "passkeys": list(
                user.passkeys.order_by("pk").values("added_at", "used_at", browser=F("agent"))
            ),
            "links": list(user.links.order_by("pk").values("purpose", "email", "expires_at")),
            "avatar": user.avatar,
            "local_words": user.local_words,
            "speed": user.speed,
            "language": user.language,
            "browser_language": user.browser_language,
            "time_zone": user.time_zone,
            "joined": user.date_joined,
            "last_signed_in": user.last_login,
            "suspended_until": user.suspended_until,
            "suspended_for": user.suspended_for,
            "groups": [group.name for group in user.groups.all()],
            "rights": [right.name for right in user.user_permissions.all()],
        },
        "games": (_games(user, batch) for batch in _batches(user)),
        "tallies": in_batches(Tally.objects.filter(user=user), "counts"),
        "saved_rules": list(user.saved_rules.values("name", "settings", "local_words", "saved_at")),
        "blocked": [block.blocked.name for block in blocks],
        "notices": [
            {"text": notice.text, "at": notice.at, "read_at": notice.read_at}
            for notice in user.notices.order_by("at")
        ],
        "present_in": list(user.presences.order_by("since").values("since", place=F("topic"))),
        "seating": _seating(user),
        **dict(_parts_of_other_apps(user)),
    }


def _parts_of_other_apps(user: User) -> Iterator[tuple[str, Any]]:
    for app in apps.get_app_configs():
        name = f"{app.name}.export"
        if name != __name__ and module_has_submodule(app.module, "export"):
            yield app.label, import_module(name).data_for(user)


def _seating(user: User) -> dict[str, Any]:
    tables = Table.objects.order_by("pk").values_list("code", flat=True)
    return {
        "seat": Seat.objects.filter(user=user).values("table__code", "number", "sat_at").first(),
        "hosts": list(tables.filter(host=user)),
        "keeps": list(tables.filter(owner=user)),
        "removed_from": list(tables.filter(barred=user)),
    }


def _batches(user: User) -> Iterator[list[int]]:
    """The ids of the user's games, newest first, in batches of about the same cost."""
    steps = F("game__last_step") - F("game__first_step")
    plays = history.finished(user).order_by("-game__ended_at", "-game_id")
    batch: list[int] = []
    size = 0
    for game_id, length in dict(plays.values_list("game_id", steps)).items():
        if len(batch) == GAMES_IN_A_BATCH or size >= STEPS_IN_A_BATCH:
            yield batch
            batch, size = [], 0
        batch.append(game_id)
        size += length or 0
    yield batch


def _games(user: User, batch: list[int]) -> list[dict[str, Any]]:
    found = Game.objects.prefetch_related(prefetch_players()).in_bulk(batch)
    games = [found[pk] for pk in batch]
    counted = {win.game_id for win in wins.of(user.pk).filter(game__in=games) if win.counts}
    return [
        _game(game, user, record, counted=game.pk in counted)
        for game, record in zip(games, records_of(games), strict=True)
    ]


def _game(game: Game, user: User, record: Record, *, counted: bool) -> dict[str, Any]:
    result = by_user(game.results)[user.pk]
    return {
        "key": game.key,
        "rules": game.rules_name,
        "dealt_at": game.dealt_at,
        "ended_at": game.ended_at,
        "ending": game.ending,
        "seat": result.seat,
        "place": result.place,
        "won": result.won,
        "counted": counted,
        "record": None if is_sealed_from(game, user) else json.loads(record.to_json()),
    }
