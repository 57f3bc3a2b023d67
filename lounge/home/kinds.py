"""An apartment's table, which the apartment's door guards."""

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from accounts.models import User
from lounge.home import door, furnishing
from lounge.home.models import HomeTable
from lounge.lib.errors import RefusedError
from lounge.tables.kinds import TableKind
from lounge.tables.values.extras import Theme


class ApartmentTable(TableKind):
    key, label = HomeTable.KIND, "In an apartment"
    stays_open = True
    heeds_blocks = False

    def turns_away(self, user: User | None) -> str | None:
        if user and self.table.seats.filter(user=user).exists():
            return None
        home, user_id = self._home(), user.pk if user else None
        if apartment := home.stands_in:
            in_use = apartment.furniture_id and apartment.owner.is_active
            is_let_in = in_use and door.is_welcome(apartment, user_id)
            return None if is_let_in else apartment.get_absolute_url()
        is_owner = home.apartment and home.apartment.owner_id == user_id
        return reverse("home:mine" if is_owner else "home:moved")

    def check_seat(self, user: User) -> None:
        apartment = self._home().stands_in
        if apartment is None or apartment.furniture_id is None:
            raise RefusedError(_("This table is no longer in use, so that was its last game"))
        if not door.is_welcome(apartment, user.pk):
            raise RefusedError(_("The door is closed, so that was your last game here for now"))

    def theme(self) -> Theme:
        home = self._home()
        if not (home.apartment and home.apartment.furniture):
            return Theme()
        look = Theme(f"look-{home.apartment.furniture.slug}", furnishing.STYLESHEET)
        # Everyone is shown the same way back, so a retired table must not lead to the new link.
        if apartment := home.stands_in:
            address = apartment.get_absolute_url()
            return look._replace(
                back_label=pgettext_lazy("back to a sitting room", "Room"),
                back_url=address,
                presence_topic=apartment.topic,
            )
        return look

    def _home(self) -> HomeTable:
        homes = HomeTable.objects.select_related("apartment__furniture", "apartment__owner")
        return homes.get(table=self.table)
