"""A place in a table's audience that keeps what it is sent."""


class Viewer:
    origin = "http://localhost"
    pinged_at = None

    def __init__(self, user=None, language="en-gb"):
        self.language = language
        self.user_id = user.pk if user else None
        self.frames = []

    async def push(self, html):
        self.frames.append(html)
