"""The plain values that the table's screens are drawn from, for a table with no database."""

from django.utils.translation import gettext, gettext_lazy

from lounge.offline.phone.saves import Save
from lounge.tables.values.extras import Theme
from lounge.tables.values.info import GameInfo, PlayerInfo, Sitter, TableInfo
from whot import Rules, house
from whot.shuffle import commitment

CODE = "offline"
THEME = Theme(back_label=gettext_lazy("Other games"), back_url="/offline/play/", offline=True)
SEAT = 0
USER = 1
AVATAR = "=3200011"


def game_info(save: Save, rules: Rules) -> GameInfo:
    choice, hash = save["choice"], commitment(save["secret"])
    players = [PlayerInfo(SEAT, USER, gettext("Player"), AVATAR, False)]
    for seat in range(1, choice["seats"]):
        name, avatar = choice["house"][seat - 1]
        players.append(PlayerInfo(seat, None, name, avatar, True))
    return GameInfo(
        id=int(hash[:8], 16),
        key=hash[:16],
        public=False,
        rules=rules,
        rules_name=choice["name"],
        preset_slug=choice["rules"],
        house_level=choice["level"],
        house_edition=house.EDITION,
        players=tuple(players),
        hash=hash,
        cuts=(),
        revealed_secret="",
        notes=(),
    )


def table_info(game: GameInfo, local_words: bool) -> TableInfo:
    sitter = Sitter(
        seat=SEAT,
        user_id=USER,
        name=game.names[SEAT],
        avatar=AVATAR,
        guest=False,
        local_words=None,
        host=True,
        ready=False,
        has_cut=False,
        may_start_from=0,
        may_set_rules=False,
    )
    return TableInfo(
        id=0,
        version=0,
        code=CODE,
        name="",
        size=len(game.players),
        public=False,
        closed=False,
        why_cleared="",
        theme=THEME,
        preset_name=game.rules_name,
        preset_slug=game.preset_slug,
        preset_rules=game.rules,
        rules=game.rules,
        rules_name=game.rules_name,
        rules_digest="",
        house_level=game.house_level,
        local_words=local_words,
        next_hash="",
        deal_at=None,
        sitters=(sitter,),
        removed=(),
        game=game,
    )
