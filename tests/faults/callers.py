from tests.faults.crowd import TLS
from tests.support.visitors import Visitor


class OverTLS(Visitor):
    def connect(self, path, **options):
        return super().connect(path, ssl=TLS, **options)


class SentOn(Visitor):
    """Reaches one chosen process with what nginx would send it, secure cookies included."""

    def __init__(self, site, process):
        super().__init__(site.servers[process])
        self.site = site
        self.http.event_hooks["response"] = [self._keep_cookies]

    def connect(self, path, **options):
        return super().connect(path, origin=self.site.url, **options)

    def _keep_cookies(self, response):
        for cookie in self.http.cookies.jar:
            cookie.secure = False


def visitor(site, person=None, process=None):
    """Someone who comes through nginx, or straight to one process."""
    caller = OverTLS(site) if process is None else SentOn(site, process)
    if person:
        caller.http.cookies.set("sessionid", person["session"], "127.0.0.1")
    caller.http.headers["Origin"] = site.url
    return caller
