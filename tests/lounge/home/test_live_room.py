import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from lounge.home import coins, door
from lounge.realtime.regions import NOTHING_NEW
from lounge.realtime.versions import RELOAD
from lounge.tables import seating
from tests.support.homes import give
from tests.support.rooms import RoomTab
from tests.support.visitors import Visitor


def test_the_room_and_its_table_are_live(lounge_db, flat, ada, tunde, server):
    door.set_door(flat, "knock")
    seating.sit(flat.table, ada)
    owner, visitor, code = Visitor(server, ada), Visitor(server, tunde), flat.table.code
    path = flat.get_absolute_url()
    room, table = RoomTab(owner, path), owner.watch(code)

    with pytest.raises(InvalidStatus):
        visitor.connect(f"/ws/t/{code}/")
    assert visitor.connect(room.socket_address).recv(60) == RELOAD
    assert visitor.connect(f"/ws{path}").recv(60) == NOTHING_NEW

    visitor.post(f"{path}knock/")
    room.until(lambda tab: "Tunde is knocking" in tab.text("#knocks"))
    table.until(lambda tab: "Tunde is knocking" in tab.text("#unread"))
    doorstep = RoomTab(visitor, path)
    owner.post(table.all("#unread .go")[0]["formaction"])
    table.until(lambda tab: not tab.text("#unread"))
    doorstep.until_sent_elsewhere()
    besides_notices = [frame for frame in doorstep.frames[1:] if 'id="unread"' not in frame]
    assert "".join(besides_notices).strip() == RELOAD

    inside, watching = RoomTab(visitor, path), visitor.watch(code)
    room.until(lambda tab: "Tunde" in tab.text("#floor"))
    assert not inside.all("#people button")

    give(ada, 150)
    coins.buy(ada, "ankara")
    owner.post("/home/table/", table="ankara")
    watching.until(lambda tab: tab.all("#layout.look-ankara"))
    inside.until(lambda tab: tab.all("#floor .look-ankara"))

    owner.post("/home/door/", door="closed")
    inside.until_sent_elsewhere()
    with pytest.raises(ConnectionClosed):
        watching.until(lambda tab: False)
    room.until(lambda tab: "Tunde" not in tab.text("#floor"))
