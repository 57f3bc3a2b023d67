"""Finished games. A game's key cannot be guessed, so having its link is the right to see it."""

from __future__ import annotations

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from lounge.tables import records
from lounge.tables.models import Game


@require_safe
def record(request: HttpRequest, key: str) -> HttpResponse:
    game = _finished(key)
    name = f"whot-{game.dealt_at:%Y-%m-%d}-{game.pk}.json"
    return HttpResponse(
        records.record_of(game).to_json(),
        content_type="application/json",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _finished(key: str) -> Game:
    return get_object_or_404(Game, key=key, ended_at__isnull=False)
