from lounge.alerts.models import TurnedOff
from tests.support.personal import example


@example("alerts.TurnedOff.user")
def turned_off(user):
    TurnedOff.objects.create(user=user, switch="deal")
