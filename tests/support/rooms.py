from lounge.realtime.versions import RELOAD
from tests.support.visitors import Page, Tab


class RoomTab(Tab):
    """An apartment's page, or its doorstep, with its socket open."""

    def __init__(self, visitor, path):
        self.frames = [visitor.get(path).text]
        Page.__init__(self, self.frames[0])
        self.socket = visitor.connect(self.socket_address)
        assert self.read(60)

    def until_sent_elsewhere(self):
        self.until(lambda tab: RELOAD in tab.frames)
