"""Play with…: the people whom the visitor plays with, and who is here."""

from collections.abc import Collection, Hashable
from typing import Any

from accounts.models import User
from lounge.hall import invitations, playmates, preferences, presence
from lounge.hall.challenges import Challenge
from lounge.hall.invitations import Place
from lounge.hall.models import Block
from lounge.realtime.pages import LivePage
from lounge.realtime.regions import Screen
from lounge.realtime.templates import render

OTHERS = 10
CHALLENGERS = 10


class PlayWithPage(LivePage):
    """Whoever has it open is here, and is shown a challenge as it comes."""

    template = "hall/play_with.html"
    topic = "play-with"
    lists_viewers = True
    read_seconds = poll_seconds = 10

    @property
    def feed_key(self) -> Hashable:
        """Each person's list is their own, so one arrival does not have everybody's read again."""
        return self.topic, self.visitor.user_id

    def screens(self, user_ids: Collection[int | None]) -> dict[int | None, Screen]:
        user = self.visitor.user
        ids = playmates.ids_of(user) if user else []
        room = presence.longest_here(OTHERS, but=[*ids, user.pk] if user else ())
        people = playmates.listed(user, [*ids, *(one.pk for one in room)])
        table = playmates.table_with_room(user)
        if user and table:
            people = invitations.with_answers(user, Place.at(table), people)
        values = {
            "mates": [one for one in people if one.person.id in ids],
            "others": [one for one in people if one.person.id not in ids],
            "table": table,
        }
        region = render("hall/regions/playmates.html", values)
        return dict.fromkeys(user_ids, Screen({"playmates": region}))

    def context(self) -> dict[str, Any]:
        if (user := self.visitor.user) is None:
            return {}
        senders = Challenge.all().filter(recipient=user, table=None).values("sender")
        blocked = Block.objects.filter(user=user).values("blocked")
        challengers = User.objects.filter(pk__in=senders, is_active=True).exclude(pk__in=blocked)
        return {
            "challengers": challengers.order_by("username")[:CHALLENGERS],
            "takes_challenges": preferences.of(user).takes_challenges,
        }
