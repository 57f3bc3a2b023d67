from uuid import uuid4

from lounge.realtime.models import Presence
from tests.support.personal import example


@example("realtime.Presence.user", not_merged="The member's own socket renews it in seconds.")
def presence(user):
    Presence.objects.create(user=user, process=uuid4())
