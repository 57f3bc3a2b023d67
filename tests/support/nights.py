"""Arranging nights straight in the database, by the real code paths."""

from datetime import timedelta

from django.utils import timezone

from lounge.nights import attendance, organising, progress, standings
from lounge.nights.forms import NightForm
from lounge.nights.models import Night, RoundGame, Score
from lounge.realtime.models import CHECK_IN_LASTS, Presence
from lounge.tables.models import Table
from tests.support.tables import make_user, play_out


def make_night(*players, organiser=None, changes=None, **fields):
    """`fields` are the form's, and `changes` are to the rules."""
    form = NightForm(organiser or make_user(), {"name": "Friday Whot", **fields})
    assert form.is_valid(), form.errors
    night = form.save()
    if changes:
        night.settings = night.rules.but(**changes).to_stored()
        night.save()
    for player in players:
        attendance.join(night, player)
    return night


def started_night(*players, **options):
    night = make_night(*players, **options)
    organising.start(night)
    return fresh(night)


def people(count):
    return [make_user() for _ in range(count)]


def fresh(night):
    night.refresh_from_db()
    return night


def tables_of(night):
    """Those of the latest round, in order."""
    round_games = night.round_games.filter(round=fresh(night).round).order_by("number")
    return [Table.objects.get(game=round_game.game_id) for round_game in round_games]


def seated_at(table):
    return [player.user for player in table.game.players.all()]


def play_round(night):
    for table in tables_of(night):
        if table.in_play:
            play_out(table)
    return fresh(night)


def advance(awake_for=timedelta(days=1)):
    """What the periodic job does."""
    for night in progress.due():
        progress.advance(night, timezone.now() - awake_for)


def play_night(night):
    while not play_round(night).ended_at:
        advance()
        assert fresh(night).phase == Night.Phase.PLAYING
    return night


def go_away(night, *users):
    long_ago = timezone.now() - CHECK_IN_LASTS - timedelta(seconds=1)
    Presence.objects.filter(topic=night.topic, user__in=users).update(seen_at=long_ago)


def pass_time(night, length):
    """As if this much longer had gone by since its next round fell due."""
    Night.objects.filter(pk=night.pk).update(due_at=fresh(night).due_at - length)


def every_table():
    """Each table of every night: its round, its address, and how each of its players did."""
    found = []
    for round_game in RoundGame.objects.select_related("game__table"):
        results = [
            (one.game_id, one.name, one.place, one.left, one.own_moves, one.turn_moves)
            for one in round_game.game.players.select_related("user")
        ]
        found.append((round_game.round, round_game.game.table.get_absolute_url(), results))
    return found


def points_of(night):
    return {row.user_id: row.total.sixths / 6 for row in standings.read(fresh(night))}


def places(night):
    return [(row.user_id, row.place) for row in standings.read(night)]


def award(night, earned):
    """Put these points in place of what the cards gave in the latest round."""
    scores = Score.objects.filter(round_game__night=night, round_game__round=fresh(night).round)
    for user, points in earned.items():
        mine = scores.filter(entrant__user=user)
        assert mine.update(sixths=6 * points, won=points > 4, left_in_hand=0)


def after_a_round(*players, **options):
    """The players stand in the order given."""
    night = play_round(started_night(*players, **options))
    award(night, dict(zip(players, (6, 3, 2, 1), strict=False)))
    return night


def end(night):
    organising.end_early(night, with_final=False)
    return fresh(night)
