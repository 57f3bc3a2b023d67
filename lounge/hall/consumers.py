from lounge.hall.room import room
from lounge.tables.sockets import LoungeSocket


class LoungeConsumer(LoungeSocket):
    """Pushes the parts of the lounge page that change. Having it open is being in the room."""

    async def opened(self) -> None:
        room.enter(self)

    def closed(self) -> None:
        room.leave(self)
