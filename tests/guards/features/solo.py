from datetime import timedelta

from django.utils import timezone

from lounge.hall.models import Request
from lounge.home import coins
from lounge.home.models import Furniture
from lounge.solo.daily import choosing, deals
from lounge.solo.deals import attempts, sending
from lounge.solo.lineups import LUDO, Lineup
from lounge.solo.models import Attempt, Choices, Climb, Deal
from lounge.tables.models import Game
from tests.guards.tries import ANYONE, MARKUP, NOBODY, PLAYER, SEATED, UNSUSPENDED, Try, every
from tests.support.tables import make_user, play_out

UNSEATED = UNSUSPENDED - SEATED


def arrange(world):
    today = timezone.localdate()
    terms = attempts.terms_of(choosing.lineup_for(today), deals.end_of(today))
    Deal.objects.create(day=today, secret="da11" * 16, **terms)
    sender, rival = make_user(f"sender{MARKUP}"), make_user(f"rival{MARKUP}")
    lineup = Lineup("naija-classic", "normal", (LUDO,))
    world.deal = play_out(sending.start(sender, lineup, world.player).table).attempt.deal
    play_out(sending.play(rival, world.deal).table)
    coins.award(world.player.pk, "a guard", 0, Furniture.objects.get(slug="owambe"))


def stages(world):
    Deal.objects.filter(day=None).update(closes_at=timezone.now() - timedelta(days=1))
    yield "deal-closed"


def sent(world):
    return {"code": world.deal.code}


def first_stop(world):
    return {"slug": "agege"}


TRIES = [
    Try("solo:lesson", ANYONE),
    Try("solo:lesson", UNSEATED, every(Game, "pk")),
    Try("solo:decline_lesson", UNSUSPENDED, every(Choices, "declined_lesson")),
    Try("solo:ladder", ANYONE),
    Try("solo:stop", ANYONE, arguments=first_stop),
    Try("solo:stop", UNSEATED, every(Climb, "pk"), arguments=first_stop),
    Try("solo:cloth", PLAYER, every(Choices, "cloth"), {"cloth": "owambe"}),
    Try("solo:daily", ANYONE),
    Try("solo:daily", UNSEATED, every(Attempt, "pk")),
    Try("solo:day", ANYONE, arguments=lambda world: {"written": timezone.localdate()}),
    Try("solo:deals", ANYONE),
    Try("solo:deals", UNSEATED, every(Deal, "pk"), {"rules": "tender", "seats": "2"}),
    Try("solo:deal", ANYONE, arguments=sent),
    Try("solo:deal", ANYONE, stage="deal-closed", arguments=sent),
    Try("solo:play_deal", UNSEATED, every(Attempt, "pk"), arguments=sent),
    Try("solo:send_back", UNSEATED, every(Deal, "pk"), arguments=sent),
    Try("solo:decline_deal", PLAYER, every(Request, "declined_at"), arguments=sent),
    Try("solo:compare", NOBODY, arguments=sent),
    Try("solo:compare", ANYONE, stage="deal-closed", arguments=sent),
]
