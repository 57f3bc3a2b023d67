"""The sockets on this process that are looking at one table."""

from __future__ import annotations

import time
from typing import Protocol

from lounge.tables.screens import Scene, Screen, Screens, changes, polling

# A browser pings every couple of seconds while the table is quiet, as it is on its own turn.
SILENT_AFTER = 5
# A page that is only being refreshed is back sooner than this.
DROPPED_AFTER = 2


class Viewer(Protocol):
    user_id: int | None
    origin: str
    pinged_at: float | None
    """None for a client that has never pinged, whose silence therefore means nothing."""

    async def push(self, html: str) -> None: ...

    def hang_up(self) -> None: ...


class Audience:
    def __init__(self) -> None:
        self.shown: dict[Viewer, Screen | str] = {}
        """Until a viewer is first shown anything, the digests of what its page came with."""
        self._gone_at: dict[int, float] = {}
        self._polled_at: dict[int, float] = {}

    def add(self, viewer: Viewer, seen: str = "") -> None:
        self.shown[viewer] = seen
        self._gone_at.pop(viewer.user_id or 0, None)
        self._polled_at.pop(viewer.user_id or 0, None)

    def note_poll(self, user_id: int) -> None:
        self._polled_at[user_id] = time.time()
        self._gone_at.pop(user_id, None)

    def remove(self, viewer: Viewer, seated: bool) -> None:
        self.shown.pop(viewer, None)
        if seated and viewer.user_id and not self.has(viewer.user_id):
            self._gone_at[viewer.user_id] = time.time()

    def has(self, user_id: int | None) -> bool:
        return user_id in self._polled_at or any(one.user_id == user_id for one in self.shown)

    def hears(self, user_id: int | None) -> bool:
        """Whether this user has a socket here, or a polling page, that has not gone silent."""
        recently = time.time() - SILENT_AFTER
        return self._polled_at.get(user_id or 0, 0) >= recently or any(
            viewer.user_id == user_id and (viewer.pinged_at or recently) >= recently
            for viewer in self.shown
        )

    def has_lost(self, user_id: int | None) -> bool:
        """Whether this user's connection to this process has closed or gone silent."""
        return user_id in self._gone_at or (self.has(user_id) and not self.hears(user_id))

    def take_dropped(self) -> list[int]:
        """The users whose last socket closed a little while ago, each given once."""
        long_ago = time.time() - DROPPED_AFTER
        dropped = [user_id for user_id, at in self._gone_at.items() if at < long_ago]
        for user_id in dropped:
            del self._gone_at[user_id]
        return dropped

    async def show(self, scene: Scene) -> None:
        """Send each viewer the parts of their page that have changed."""
        if not self.shown:
            return
        screens = Screens(scene)
        for viewer, before in list(self.shown.items()):
            if viewer in self.shown:
                self.shown[viewer] = screen = screens.of(viewer.user_id, viewer.origin)
                if isinstance(before, str):
                    await viewer.push(polling.first_frame(before, screen))
                elif html := changes(before, screen):
                    await viewer.push(html)

    async def tell(self, html: str, only: int | None = None) -> None:
        for viewer in list(self.shown):
            if only in (None, viewer.user_id):
                await viewer.push(html)
