from lounge.hall.room import room
from lounge.tables.sockets import PONG, LoungeSocket


class LoungeConsumer(LoungeSocket):
    """Pushes the parts of the lounge page that change. Having it open is being in the room."""

    async def opened(self) -> None:
        # After a drop, the page is no longer the one that its address describes.
        is_fresh = b"dropped" not in self.scope["query_string"]
        shown = self.scope["url_route"]["kwargs"].get("shown", "") if is_fresh else ""
        room.enter(self, shown.split("-"))
        await self.push(PONG)

    def closed(self) -> None:
        room.leave(self)
