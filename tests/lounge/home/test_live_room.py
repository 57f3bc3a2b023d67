import os

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from lounge.home import coins, door
from lounge.home.consumers import WRONG_PAGE
from lounge.tables import seating
from tests.support.homes import give
from tests.support.visitors import Page, Tab, Visitor


class RoomTab(Tab):
    def __init__(self, visitor, flat):
        self.frames = [visitor.get(flat.get_absolute_url()).text]
        Page.__init__(self, self.frames[0])
        self.socket = visitor.connect(self.all("#home")[0]["data-socket"])
        assert self.read(60)

    def until_sent_elsewhere(self):
        self.until(lambda tab: WRONG_PAGE in tab.frames)


def test_the_room_and_its_table_are_live(lounge_db, flat, ada, tunde, server):
    door.set_door(flat, "knock")
    seating.sit(flat.table, ada)
    owner, visitor, code = Visitor(server, ada), Visitor(server, tunde), flat.table.code
    room, table = RoomTab(owner, flat), owner.watch(code)

    with pytest.raises(InvalidStatus):
        visitor.connect(f"/ws/t/{code}/")
    assert visitor.connect(f"/ws/h/{flat.link}/inside/").recv(60) == WRONG_PAGE

    visitor.post(f"{flat.get_absolute_url()}knock/")
    room.until(lambda tab: "Tunde is knocking" in tab.text("#knocks"))
    table.until(lambda tab: "Tunde is knocking" in tab.text("#notice"))
    doorstep = RoomTab(visitor, flat)
    owner.post("/home/let-in/", visitor=tunde.pk)
    doorstep.until_sent_elsewhere()
    assert "".join(doorstep.frames[1:]).strip() == WRONG_PAGE

    inside, watching = RoomTab(visitor, flat), visitor.watch(code)
    room.until(lambda tab: "Tunde" in tab.text("#floor"))
    assert not inside.all("#people button")

    give(ada, 150)
    coins.buy(ada, "ankara")
    owner.post("/home/table/", table="ankara")
    watching.until(lambda tab: tab.all("#stage.look-ankara"))
    inside.until(lambda tab: tab.all("#floor .look-ankara"))

    owner.post("/home/door/", door="closed")
    inside.until_sent_elsewhere()
    with pytest.raises(ConnectionClosed):
        watching.until(lambda tab: False)
    room.until(lambda tab: "Tunde" not in tab.text("#floor"))


def test_people_come_and_go_with_no_message_between_processes(lounge_db, flat, ada, tunde, serve):
    """SQLite is served by one process only, so there both of them visit the same one."""
    first = serve()
    second = serve() if "DATABASE_URL" in os.environ else first
    room = RoomTab(Visitor(first, ada), flat)
    inside = RoomTab(Visitor(second, tunde), flat)
    room.until(lambda tab: "Tunde" in tab.text("#floor"))
    inside.socket.close()
    room.until(lambda tab: "Tunde" not in tab.text("#floor"), seconds=30)
