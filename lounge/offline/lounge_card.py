from django.urls import reverse
from django.utils.translation import gettext as _

from lounge.hall.lounge_cards import LoungeCard, Tile


class OfflineCard(LoungeCard):
    def tile(self) -> Tile:
        detail = _("For when there is no signal")
        return Tile(50, _("Play without data"), detail, reverse("offline_play:play"))
