from django.utils import timezone

from lounge.home import coins
from lounge.home.models import Furniture
from lounge.solo.models import Choices, Climb, DailyGame, Deal
from lounge.tables.models import Game
from tests.guards.tries import ANYONE, PLAYER, SEATED, UNSUSPENDED, Try, every

UNSEATED = UNSUSPENDED - SEATED


def arrange(world):
    Deal.objects.create(day=timezone.localdate(), secret="da11" * 16)
    coins.award(world.player.pk, "a guard", 0, Furniture.objects.get(slug="owambe"))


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
    Try("solo:daily", UNSEATED, every(DailyGame, "pk")),
]
