from __future__ import annotations

from functools import partial

from lounge.nights import finding
from lounge.nights.models import Night
from lounge.nights.screens import page
from lounge.nights.screens.wall import Wall
from lounge.realtime import process
from lounge.realtime.pages import Page, PageConsumer


class NightConsumer(PageConsumer):
    """Keeps a night's page live. Having it open is being present."""

    async def admits(self) -> bool:
        typed = self.scope["url_route"]["kwargs"]["code"]
        night = await process.runtime().database.run(
            finding.find, typed, self.user_id, self.address
        )
        if night:
            self.page = self.page_of(night)
        return night is not None

    def page_of(self, night: Night) -> Page:
        # The page holds its own link, which differs with the name that this machine is known by.
        read = partial(page.read, night.code, self.origin)
        return Page(night.topic, lambda: read, rest_seconds=0.7, variant=self.origin)


class WallConsumer(NightConsumer):
    """Keeps the wall live. Whoever has it open is not thereby present."""

    def page_of(self, night: Night) -> Page:
        return Page(
            night.topic,
            lambda: Wall(night.code).read,
            look_seconds=0.5,
            rest_seconds=0.4,
            lists_viewers=False,
            variant="wall",
        )
