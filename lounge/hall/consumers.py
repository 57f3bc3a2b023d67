from lounge.hall import presence
from lounge.hall.news import News
from lounge.realtime.pages import Page, PageConsumer


class LoungeConsumer(PageConsumer):
    """Pushes the parts of the lounge page that change. Having it open is being in the room."""

    page = Page(presence.LOUNGE, lambda: News().read, look_seconds=1, rest_seconds=0.4)
