"""The trip, easiest first. `manage.py measure_ladder` gives each `win_rate`.

Stars and prizes are stored by a stop's slug, so a slug is never changed or used again.
"""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from lounge.solo.ladder import feats
from lounge.solo.lineups import BINTA, EKAETTE, EMEKA, FUNMI, LUDO, TAMUNO, TITI, Lineup


class Stop(NamedTuple):
    slug: str
    place: str
    story: StrOrPromise
    lineup: Lineup
    feat: feats.Feat
    win_rate: float
    coins: int
    cloth: str = ""
    """The slug of a prize in `home`, for the last stop of a leg."""

    @property
    def goals(self) -> tuple[StrOrPromise, ...]:
        return pgettext("a goal", "Win"), _("Win without a hint"), self.feat.text

    @property
    def wins_in_ten(self) -> int:
        return round(self.win_rate / 10)


class Leg(NamedTuple):
    slug: str
    name: StrOrPromise
    time: StrOrPromise
    stops: tuple[Stop, ...]

    @property
    def picture(self) -> str:
        return f"img/ladder/{self.slug}.svg"


MAINLAND = (
    Stop(
        "agege",
        "Agege",
        gettext_lazy(
            "Six in the morning. The bread is hot, the train is late, and somebody has cards."
        ),
        Lineup("naija-classic", "easy", (LUDO,)),
        feats.DEFEND,
        win_rate=78.5,
        coins=10,
    ),
    Stop(
        "ikeja",
        "Ikeja",
        gettext_lazy(
            "Your phone is being mended at Computer Village. Wait in the cool of a hotel lobby."
        ),
        Lineup("lagos-hotel", "easy", (FUNMI,)),
        feats.NO_PICK,
        win_rate=71.9,
        coins=10,
    ),
    Stop(
        "oshodi",
        "Oshodi",
        gettext_lazy(
            "Everything sells out here, even the market. When it does, the lightest hand wins."
        ),
        Lineup("tender", "easy", (TITI,)),
        feats.THREE_STARS,
        win_rate=68.4,
        coins=10,
    ),
    Stop(
        "ladipo",
        "Ladipo",
        gettext_lazy(
            "The danfo needs a fan belt. It is coming just now, so pull up a tyre and relax."
        ),
        Lineup("relaxed", "easy", (EMEKA,)),
        feats.FEW_TRIPS,
        win_rate=66.7,
        coins=10,
    ),
    Stop(
        "surulere",
        "Surulere",
        gettext_lazy(
            "A ninetieth birthday has closed the street. Under the canopy they play it the old way."
        ),
        Lineup("original-1935", "easy", (EKAETTE, LUDO), knockout_at=40),
        feats.CATCH_ONE,
        win_rate=66.0,
        coins=25,
        cloth="owambe",
    ),
)

LAGOON = (
    Stop(
        "ojuelegba",
        "Ojuelegba",
        gettext_lazy(
            "Under the bridge, nobody waits. Ten seconds a turn, and the conductor is counting."
        ),
        Lineup("street", "easy", (EMEKA, TITI)),
        feats.CATCH_ONE,
        win_rate=64.9,
        coins=15,
    ),
    Stop(
        "yaba",
        "Yaba",
        gettext_lazy(
            "Shirts go two for the price of one by the railway line. "
            "So do cards of the same number."
        ),
        Lineup("double-decking", "easy", (BINTA, FUNMI)),
        feats.DECK,
        win_rate=54.2,
        coins=15,
    ),
    Stop(
        "akoka",
        "Akoka",
        gettext_lazy(
            "The lecturer has not come. By the lagoon front there is a bench with room for four."
        ),
        Lineup("naija-classic", "easy", (FUNMI, EKAETTE, TAMUNO)),
        feats.NO_PICK,
        win_rate=53.2,
        coins=15,
    ),
    Stop(
        "makoko",
        "Makoko",
        gettext_lazy(
            "A match in a canoe. Every card left in your hand is "
            "weight, and 50 points will sink you."
        ),
        Lineup("knockout", "normal", (TAMUNO,), knockout_at=50),
        feats.THREE_STARS,
        win_rate=51.5,
        coins=15,
    ),
    Stop(
        "third-mainland",
        "Third Mainland Bridge",
        gettext_lazy(
            "Go-slow from end to end. Buy plantain chips through the window, and deal on the seat."
        ),
        Lineup("naija-classic", "normal", (EKAETTE,)),
        feats.ENDS_ON_WHOT,
        win_rate=49.3,
        coins=40,
        cloth="lagoon",
    ),
)

ISLAND = (
    Stop(
        "marina",
        "Marina",
        gettext_lazy(
            "Four of you, and one seat left on the ferry. The worst "
            "hand of each round stays ashore."
        ),
        Lineup("elimination", "easy", (TAMUNO, BINTA, LUDO)),
        feats.CATCH_ONE,
        win_rate=40.0,
        coins=20,
    ),
    Stop(
        "idumota",
        "Idumota",
        gettext_lazy("Here is your first master. Traders here count every card."),
        Lineup("tender", "master", (EMEKA,)),
        feats.DEFEND,
        win_rate=38.3,
        coins=20,
    ),
    Stop(
        "balogun",
        "Balogun",
        gettext_lazy(
            "Between two walls of lace, there is time for one quick hand before the next customer."
        ),
        Lineup("lagos-hotel", "master", (TITI,)),
        feats.FEW_TRIPS,
        win_rate=32.6,
        coins=20,
    ),
    Stop(
        "tinubu-square",
        "Tinubu Square",
        gettext_lazy(
            "The offices have closed, and the bench by the fountain has not lost a game all week."
        ),
        Lineup("double-decking", "master", (LUDO,)),
        feats.NO_PICK,
        win_rate=29.5,
        coins=20,
    ),
    Stop(
        "campos",
        "Campos Square",
        gettext_lazy("Carnival drums in the Brazilian Quarter. Nobody here is in a hurry."),
        Lineup("relaxed", "normal", (FUNMI, EKAETTE)),
        feats.THREE_STARS,
        win_rate=28.9,
        coins=60,
        cloth="aguda",
    ),
)

ATLANTIC = (
    Stop(
        "ikoyi",
        "Ikoyi",
        gettext_lazy(
            "A veranda, a long table and six chairs. They are only "
            "playing for fun, all five of them."
        ),
        Lineup("naija-classic", "easy", (EKAETTE, TITI, LUDO, FUNMI, EMEKA)),
        feats.NO_WHOT,
        win_rate=28.8,
        coins=30,
    ),
    Stop(
        "tarkwa-bay",
        "Tarkwa Bay",
        gettext_lazy(
            "Cards on the sand, by torchlight. The market goes out "
            "like the tide, and does not return."
        ),
        Lineup("tender", "normal", (TAMUNO, FUNMI, BINTA)),
        feats.NO_WHOT,
        win_rate=26.2,
        coins=30,
    ),
    Stop(
        "obalende",
        "Obalende",
        gettext_lazy(
            "The lamps are lit and the suya is on the fire. "
            "Two masters, street rules, and no time to think."
        ),
        Lineup("street", "master", (BINTA, EMEKA)),
        feats.NO_PICK,
        win_rate=21.9,
        coins=30,
    ),
    Stop(
        "victoria-island",
        "Victoria Island",
        gettext_lazy(
            "A rooftop over the ocean. Three masters have heard about you, and kept you a chair."
        ),
        Lineup("naija-classic", "master", (EMEKA, EKAETTE, TAMUNO)),
        feats.NO_PICK,
        win_rate=19.0,
        coins=30,
    ),
    Stop(
        "lekki",
        "Lekki",
        gettext_lazy(
            "Midnight, across the last bridge. Outlast the three best "
            "in Lagos, and the city is yours."
        ),
        Lineup("knockout", "master", (TITI, BINTA, LUDO), knockout_at=50),
        feats.ENDS_ON_WHOT,
        win_rate=16.5,
        coins=100,
        cloth="eko-night",
    ),
)

LEGS = (
    Leg(
        "mainland", gettext_lazy("The Mainland"), pgettext_lazy("time of day", "Morning"), MAINLAND
    ),
    Leg("lagoon", gettext_lazy("The Lagoon"), pgettext_lazy("time of day", "Afternoon"), LAGOON),
    Leg("island", gettext_lazy("The Island"), pgettext_lazy("time of day", "Sunset"), ISLAND),
    Leg("atlantic", gettext_lazy("The Atlantic"), pgettext_lazy("time of day", "Night"), ATLANTIC),
)
STOPS = tuple(stop for leg in LEGS for stop in leg.stops)
BY_SLUG = {stop.slug: stop for stop in STOPS}


def leg_of(stop: Stop) -> Leg:
    return next(leg for leg in LEGS if stop in leg.stops)
