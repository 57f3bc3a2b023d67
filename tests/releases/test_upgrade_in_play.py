"""The real 0.2.0, from the history, is upgraded in mid-game and then put back."""

from tests.support import prepared
from tests.support.server import EarlierServer, Server
from tests.support.visitors import Visitor, play_to_the_end

VERSION_0_2_0 = "5ecfcbb"


def test_two_guests_play_on_and_the_backup_is_the_way_back(tmp_path):
    data = tmp_path / "data"
    # Debugging spares it the collecting of static files.
    old = EarlierServer(data, VERSION_0_2_0, WHOT_DEBUG=1)
    with old:
        ada, bisi = Visitor(old), Visitor(old)
        code = ada.open(rules="lagos-hotel", seats=2)
        bisi.post(f"/t/{code}/sit/")
        ada.post(f"/t/{code}/start/")
        for _ in range(3):
            for guest in (ada, bisi):
                guest.post(f"/t/{code}/move/", move="market", step=guest.page(code).step)
        hands = [guest.page(code).hand for guest in (ada, bisi)]
        assert old.rows("SELECT count(*) FROM tables_move WHERE move = 'market'")[0][0] >= 5
        old.stop()

    prepared.static_files(data)
    new = Server(data)
    new.port, new.url = old.port, old.url
    with new:
        tabs = [guest.watch(code) for guest in (ada, bisi)]
        assert [tab.hand for tab in tabs] == hands
        play_to_the_end(*tabs)
    assert "Upgrading the database: step 1 of" in new.log
    assert "Traceback" not in new.log

    [backup] = data.glob("backups/before-upgrade-*")
    new.manage("restore", backup, check=True)
    with old:
        assert [guest.page(code).hand for guest in (ada, bisi)] == hands
