from lounge.alerts.models import Subscription, TurnedOff
from tests.guards.tries import ANYONE, NOBODY, SIGNED_IN, Try, every

TRIES = [
    Try("alerts:choose", SIGNED_IN),
    Try("alerts:choose", SIGNED_IN, every(TurnedOff, "user", "switch"), {"on": "night"}),
    # This lounge has no push service, so no address will do.
    Try("alerts:subscribe", NOBODY, every(Subscription), {"endpoint": "https://whot.example/a"}),
    Try("accounts:saw_notice", ANYONE, fields={"notice": 1}),
]
