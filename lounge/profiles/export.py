"""Everything the lounge keeps about one person, ready for JSON."""

import json
from typing import Any

from accounts.models import User
from lounge.champions import wins
from lounge.champions.models import Win
from lounge.hall.models import Block
from lounge.home import export as home
from lounge.profiles import history
from lounge.tables.models import Player
from lounge.tables.records import record_of


def data_for(user: User) -> dict[str, Any]:
    verdicts = {(win.game_id, win.seat): win for win in wins.of(user.pk)}
    blocks = Block.objects.filter(user=user).select_related("blocked")
    return {
        "account": {
            "name": user.name,
            "guest": user.is_guest,
            "email": user.email,
            "avatar": user.avatar,
            "joined": user.date_joined,
            "last_signed_in": user.last_login,
        },
        "games": [
            _game(play, verdicts.get((play.game_id, play.seat))) for play in history.finished(user)
        ],
        "saved_rules": list(user.saved_rules.values("name", "settings", "saved_at")),
        "blocked": [block.blocked.name for block in blocks],
        "home": home.data_for(user),
    }


def _game(play: Player, win: Win | None) -> dict[str, Any]:
    game = play.game
    return {
        "key": game.key,
        "rules": game.rules_name,
        "dealt_at": game.dealt_at,
        "ended_at": game.ended_at,
        "ending": game.ending,
        "seat": play.seat,
        "place": play.place,
        "won": play.won,
        "counted": bool(win and win.counts),
        "record": json.loads(record_of(game).to_json()),
    }
