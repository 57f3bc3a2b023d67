from lounge.home.consumers import WRONG_PAGE
from tests.support.visitors import Page, Tab


class RoomTab(Tab):
    """An apartment's page, or its doorstep, with its socket open."""

    def __init__(self, visitor, path):
        self.frames = [visitor.get(path).text]
        Page.__init__(self, self.frames[0])
        self.socket = visitor.connect(self.all("#home")[0]["data-socket"])
        assert self.read(60)

    def until_sent_elsewhere(self):
        self.until(lambda tab: WRONG_PAGE in tab.frames)
