"""Questions to ask of a raw socket."""

from contextlib import suppress

from websockets.exceptions import ConnectionClosed, InvalidStatus

from lounge.realtime.sockets import PONG


def until_closed(connection):
    """The code that the server closed with, and all that it said first."""
    frames = []
    with suppress(ConnectionClosed):
        while True:
            frames.append(connection.recv(60))
    return connection.close_code, "".join(frames)


def until_heard(connection, words):
    while words not in (frame := connection.recv(60)):
        pass
    return frame


def answers_a_ping(connection, ping="{}"):
    connection.send(ping)
    while connection.recv(60) != PONG:
        pass
    return True


def is_refused(visitor, path, **options):
    try:
        visitor.connect(path, **options).close()
    except InvalidStatus as refusal:
        if refusal.response.status_code in (400, 403):
            return True
        raise
    return False
