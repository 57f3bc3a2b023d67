"""One of everything, for every kind of visitor to try their hand at."""

from datetime import timedelta
from http.cookies import SimpleCookie

from django.core.cache import cache
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from accounts.models import User
from lounge.hall import quick_match
from lounge.hall.models import Block
from lounge.home import apartments, coins, furnishing
from lounge.home.models import Apartment, Furniture
from lounge.realtime.models import Presence
from lounge.tables import seating
from lounge.tables.models import HousePlayer, RulePreset, SavedRules, Table
from lounge.tables.seating import dealing
from tests.guards import features
from tests.guards.tries import MARKUP, PASSWORD
from tests.support.database import restore, rows
from tests.support.hall import make_request, put_in_the_lounge
from tests.support.notices import say
from tests.support.rules import make_staff
from tests.support.tables import append, dealt_table, make_user, play_out, secret_where, state_of


class World:
    """A table in the host's apartment, where the player and the suspended user also sit.

    The watcher is a guest. The outsider is a member for whom the door is always closed.
    """

    def __init__(self):
        self.users = {
            role: make_user(f"{role}{MARKUP}", password=PASSWORD)
            for role in ("player", "host", "outsider", "suspended")
        }
        self.users["watcher"] = make_user(is_guest=True, nickname=f"watcher{MARKUP}")
        self.users["staff"] = make_staff(f"staff{MARKUP}", password=PASSWORD)
        self.host, self.player = self.users["host"], self.users["player"]
        self.caller = make_user(f"caller{MARKUP}", password=PASSWORD, email="caller@whot.example")
        self._write_markup()
        self.finished = play_out(dealt_table(self.host, self.player))
        self._furnish()
        self._make_acquaintances()
        self._arguments = {}
        for feature in features.ALL:
            if hasattr(feature, "arrange"):
                self._arguments |= feature.arrange(self) or {}
        self._sessions = {role: self._sign_in(user) for role, user in self.users.items()}
        User.objects.filter(pk=self.users["suspended"].pk).update(is_active=False)
        self._client = Client(raise_request_exception=False)
        self._stages = self._play_through()

    def go_to(self, stage, role="host"):
        """Put everything back as it was at a stage, and give a client for the role."""
        cache.clear()
        restore(self._stages[stage])
        if role == "outsider":
            self.set_door_for(role)
        self._client.cookies = SimpleCookie(self.cookies(role))
        return self._client

    def set_door_for(self, role):
        Apartment.objects.update(door="closed" if role == "outsider" else "open")

    def cookies(self, role):
        return {"sessionid": self._sessions[role]} if role in self._sessions else {}

    def arguments(self, **chosen):
        """A real value for each part of an address."""
        return {
            "code": self.table.code,
            "link": self.apartment.link,
            "key": self.finished.key,
            "pk": self.player.pk,
            "slug": "street",
            "written": f"{self.finished.ended_at:%Y-%m-%d}",
            "path": "rules/",
            "number": 1,
            **self._arguments,
            **chosen,
        }

    def _write_markup(self):
        for model in (RulePreset, HousePlayer, Furniture):
            for row in model.objects.all():
                model.objects.filter(pk=row.pk).update(name=f"{row.pk}{MARKUP}")
        Table.objects.update(name=f"table{MARKUP}")
        Furniture.objects.update(blurb=MARKUP)
        preset = RulePreset.objects.first()
        self.saved = SavedRules.objects.create(
            owner=self.host, name=MARKUP, preset=preset, settings=preset.rules.to_dict()
        )

    def _furnish(self):
        coins.buy(self.host, "raffia")
        self.apartment = furnishing.place(apartments.of(self.host), "raffia")
        self.table = self.apartment.table
        for role in ("host", "player", "suspended"):
            seating.sit(self.table, self.users[role])
        secret = secret_where(lambda game: game.turn == 1, players=4)
        Table.objects.filter(pk=self.table.pk).update(next_secret=secret)

    def _make_acquaintances(self):
        put_in_the_lounge(self.caller)
        Presence.objects.update(seen_at=timezone.now() + timedelta(days=1))
        make_request("knock", self.caller, self.apartment.owner)
        self.table.barred.add(self.users["outsider"])
        self.notice = say(self.player, MARKUP, about=MARKUP)
        Block.objects.create(user=self.player, blocked=self.users["outsider"])
        self.invitation = make_request(
            "invitation", self.caller, self.player, about=reverse("hall:lounge")
        )

    def _play_through(self):
        stages = {"waiting": rows()}
        Apartment.objects.update(door=Apartment.Door.KNOCK)
        stages["knocking"] = rows()
        quick_match.join(self.users["watcher"])
        stages["seeking"] = rows()
        for feature in features.ALL:
            if hasattr(feature, "stages"):
                restore(stages["waiting"])
                stages |= {name: rows() for name in feature.stages(self)}
        restore(stages["waiting"])
        self.table.seats.exclude(user=self.host).delete()
        dealing.start(self.table, self.host)
        stages["alone"] = rows()
        append(self.table, (0, "pause"))
        stages["paused"] = rows()
        restore(stages["waiting"])
        dealing.start(self.table, self.host)
        self.state = state_of(self.table)
        self.secret = Table.objects.get(pk=self.table.pk).game.secret
        stages["playing"] = rows()
        append(self.table, (1, "away", "table"))
        stages["away"] = rows()
        append(self.table, (1, "back"))
        play_out(self.table)
        stages["ended"] = rows()
        return stages

    @staticmethod
    def _sign_in(user):
        client = Client()
        client.force_login(user)
        return client.cookies["sessionid"].value
