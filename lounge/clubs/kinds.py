"""A club's tables and nights, which are for its people."""

from collections.abc import Iterator
from functools import cached_property

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import User
from lounge.clubs import finding, schedule
from lounge.clubs.models import Club, ClubGame, ClubNight, ClubTable, Placing
from lounge.hall import blocks
from lounge.lib.errors import RefusedError
from lounge.lib.languages import Words
from lounge.nights.kinds import NightKind, NightTable
from lounge.tables.kinds import TableKind
from lounge.tables.models import Game
from lounge.tables.values.extras import ResultNote, Theme


class TableAtClub(TableKind):
    key, label = ClubTable.KIND, "At a club"
    has_host = False

    def turns_away(self, user: User | None) -> str | None:
        return _turn_away(finding.of_table(self.table.pk), user)

    def check_seat(self, user: User) -> None:
        if self.turns_away(user):
            raise RefusedError(_("This table is for the people of its club"))
        seated = set(self.table.seats.values_list("user", flat=True))
        if user.pk not in seated and seated.intersection(blocks.blockers_of(user.pk)):
            raise RefusedError(blocks.NO_SEAT)

    def theme(self) -> Theme:
        club = finding.of_table(self.table.pk)
        return Theme(
            back_label=gettext_lazy("Club"),
            back_url=club.get_absolute_url(),
            presence_topic=club.topic,
            call_url=reverse("clubs:call", args=[club.code]),
        )

    def notes(self, game: Game) -> Iterator[ResultNote]:
        return _month_notes(game)


class TableAtClubNight(NightTable):
    key, label = "club-night", "At a club’s night"

    def turns_away(self, user: User | None) -> str | None:
        found = ClubNight.objects.filter(night__round_games__game=self.table.game_id)
        link = found.select_related("club").first()
        return _turn_away(link.club, user) if link else reverse("clubs:private")

    def notes(self, game: Game) -> Iterator[ResultNote]:
        yield from super().notes(game)
        yield from _month_notes(game)


class NightAtClub(NightKind):
    key = ClubNight.KIND
    table_kind = TableAtClubNight
    door = "clubs:private"

    @cached_property
    def club(self) -> Club:
        return finding.of_night(self.night.pk)

    @cached_property
    def people(self) -> set[int | None]:
        return set(self.club.people.current().inside().values_list("user", flat=True))

    @cached_property
    def organisers(self) -> set[int | None]:
        return set(self.club.people.organisers().values_list("user", flat=True))

    @property
    def home(self) -> str:
        return self.club.get_absolute_url()

    @property
    def home_code(self) -> str:
        return self.club.code

    def gather(self) -> None:
        schedule.gather(self.club, self.night)

    def remind(self) -> None:
        schedule.remind(self.night)


def _turn_away(club: Club, user: User | None) -> str | None:
    """Never to the club's page, since its link is a secret that a table's must not give away."""
    is_in = user and club.people.current().inside().filter(user=user).exists()
    return None if is_in else reverse("clubs:private")


def _month_notes(game: Game) -> Iterator[ResultNote]:
    counted = ClubGame.objects.filter(game=game, struck_for="")
    for placing in Placing.objects.filter(game__in=counted).select_related("total__person"):
        if user_id := placing.total.person.user_id:
            yield ResultNote(Words(_in_words, placing), user_id)


def _in_words(placing: Placing) -> str:
    text = _("%(points)s in the club’s table, where you are on %(total)s.")
    return text % {"points": placing.signed, "total": placing.total.signed}
