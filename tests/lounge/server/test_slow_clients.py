"""How long a connection is held, on a clock that the test turns."""

import pytest
from twisted.internet.task import Clock
from twisted.internet.testing import StringTransport
from twisted.web.http import Request

from lounge.server.protocols import IDLE_SECONDS, REQUEST_SECONDS, BoundedChannel

PAGE = b"GET / HTTP/1.1\r\nHost: whot\r\n\r\n"
FORM = b"POST / HTTP/1.1\r\nHost: whot\r\nContent-Length: 500\r\n\r\n"


class Transport(StringTransport):
    def unregisterProducer(self):
        """As on a TCP transport, this may be done twice."""
        self.producer = None


class Line:
    def __init__(self):
        self.clock, self.transport, self.channel = Clock(), Transport(), BoundedChannel()
        self.channel.callLater, self.channel.timeOut = self.clock.callLater, IDLE_SECONDS
        self.channel.requestFactory = Request
        self.channel.makeConnection(self.transport)
        self.send = self.channel.dataReceived

    def answer(self):
        self.channel.requests[0].finish()

    def seconds_until_closed(self, drip=b""):
        for second in range(1, 500):
            self.clock.advance(1)
            if self.transport.disconnecting:
                return second
            if drip:
                self.send(drip)
        return None


@pytest.mark.parametrize("start", [b"G", b"GET / HTTP/1.1\r\nCookie: ", FORM])
@pytest.mark.parametrize("earlier_requests", [0, 1])
def test_a_request_that_drips_is_cut_off(start, earlier_requests):
    line = Line()
    for _ in range(earlier_requests):
        line.send(PAGE)
        line.answer()
    line.clock.advance(IDLE_SECONDS - 1)
    line.send(start)
    assert line.seconds_until_closed(drip=b"x") == REQUEST_SECONDS


def test_a_slow_answer_is_waited_for_and_then_the_connection_may_idle():
    line = Line()
    line.send(PAGE)
    assert line.seconds_until_closed() is None
    line.answer()
    assert line.seconds_until_closed() == IDLE_SECONDS


def test_a_last_answer_that_is_never_read_is_given_up():
    line = Line()
    line.send(b"GET / HTTP/1.0\r\n\r\n")
    line.answer()
    line.clock.advance(IDLE_SECONDS)
    assert not line.transport.disconnected
    line.clock.advance(line.channel.abortTimeout)
    assert line.transport.disconnected
