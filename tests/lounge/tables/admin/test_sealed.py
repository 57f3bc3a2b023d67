from datetime import timedelta

from django.utils import timezone

from lounge.tables.models import Game
from tests.support.members import client_of
from tests.support.results import HOUSE, result
from tests.support.tables import make_user


def test_nobody_reads_a_sealed_games_moves_until_it_opens(db):
    owner = client_of(make_user(is_staff=True, is_superuser=True))
    game = result(make_user(), HOUSE)
    move = game.moves.create(seq=1, at=game.ended_at, seat=0, move="star-7", by="person")
    pages = [
        f"/admin/tables/game/{game.pk}/change/",
        "/admin/tables/move/",
        f"/admin/tables/move/?game__id__exact={game.pk}",
        f"/admin/tables/move/{move.pk}/change/",
    ]
    hour = timedelta(hours=1)
    for until, shown in (timezone.now() + hour, False), (timezone.now(), True), (None, True):
        Game.objects.update(sealed_until=until)
        texts = [owner.get(page, follow=True).text for page in pages]
        assert ["star-7" in text for text in texts] == [shown] * len(pages)
        assert ("Watch it" in texts[0]) == shown
