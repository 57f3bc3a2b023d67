"""Finished games for the `greedy` and `download` scenarios. It runs on the server's database."""

import json

from django.db import transaction
from django.utils import timezone

import whot
from lounge.tables.models import Game, HousePlayer, Move, Player, RulePreset, Table
from lounge.tables.models.tables import new_secret
from tests.bench.arrange import session
from tests.support.tables import dealt_table, make_user

LONG_MATCH = {"match": "knockout", "knockout_at": 500}


def _log(game, most, dawdle):
    entries = []
    while not game.over and len(entries) < most:
        if game.round.result:
            entries.append((None, "deal"))
            game = game.next_round()
        else:
            moves = [move for move in game.legal_moves(game.turn) if move.takes_turn]
            move = moves[-1 if dawdle and len(entries) % 5 == 0 else 0]
            entries.append((game.turn, str(move)))
            game = game.play(game.turn, move)
    return entries


@transaction.atomic
def arrange(count, most_moves, long_matches):
    """Prints a member's session, their games' keys, and the code of a table they are playing at."""
    member, preset, now = make_user(), RulePreset.objects.get(slug="naija-classic"), timezone.now()
    table, house = Table.objects.create(preset=preset), list(HousePlayer.objects.all()[:3])
    settings = preset.rules.to_dict() | (LONG_MATCH if long_matches else {})
    keys, moves = [], 0
    while len(keys) < count:
        game = Game(table=table, settings=settings, secret=new_secret(), first_step=moves)
        entries = _log(whot.Game.deal(game.rules, 4, secret=game.secret), most_moves, long_matches)
        if long_matches and len(entries) < most_moves:
            continue
        moves += len(entries)
        game.last_step, game.ended_at, game.ending, game.announced = moves, now, "closed", True
        game.save()
        Player.objects.bulk_create(
            [Player(game=game, seat=0, user=member)]
            + [Player(game=game, seat=seat, house=one) for seat, one in enumerate(house, 1)]
        )
        Move.objects.bulk_create(
            Move(game=game, seq=seq, at=now, seat=seat, move=move, by="house")
            for seq, (seat, move) in enumerate(entries, 1)
        )
        keys.append(game.key)
    code = dealt_table(member).code
    found = {"session": session(member), "id": member.pk, "name": member.name}
    print(json.dumps(found | {"keys": keys, "code": code, "moves": moves}))
