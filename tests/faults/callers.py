from tests.support.visitors import Visitor


def visitor(site, person=None, process=None):
    """Someone who comes through nginx or, as nginx would send them, to one chosen process."""
    caller = Visitor(site if process is None else site.servers[process])
    if person:
        caller.http.cookies.set("sessionid", person["session"], "127.0.0.1")
    caller.http.headers["Origin"] = site.url
    return caller
