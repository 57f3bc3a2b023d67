"""A loopback TCP proxy that counts bytes, and cuts, stalls and delays them as a bad line would."""

import asyncio
import threading
import time
from contextlib import suppress


class Proxy:
    """Set these at any time:

    `delay`: seconds added in each direction.
    `sockets`: "open"; "blocked", to refuse WebSockets; or "hung", to never answer them.
    """

    def __init__(self, port):
        self.delay = 0
        self.sockets = "open"
        self.up = self.down = 0
        self.requests = []
        """Every request line that reached the proxy, such as "GET /"."""
        self.costs = {}
        """The bytes that each of those came to, both ways."""
        self._port = port
        self._state = "open"
        self._lines = set()
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._listener = self._run(asyncio.start_server(self._serve, "127.0.0.1", 0))
        self.port = self._listener.sockets[0].getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def total(self):
        return self.up + self.down

    def cut(self):
        """Close every connection, and turn new ones away."""
        self._run(self._change("cut"))

    def stall(self, *, answers_only=False):
        """Hold all traffic, to be delivered when the line is restored."""
        self._run(self._change("answers stalled" if answers_only else "stalled"))

    def swallow(self):
        """Lose all traffic in silence. No connection made before `restore` ever works again."""
        self._run(self._change("swallowing"))

    def restore(self):
        self._run(self._change("open"))

    def close(self):
        self._run(self._shut())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def _run(self, work):
        return asyncio.run_coroutine_threadsafe(work, self._loop).result(30)

    async def _change(self, state):
        self._state = state
        for line in list(self._lines):
            line.dead |= state == "swallowing"
            if state == "cut":
                line.hang_up()

    async def _shut(self):
        self._listener.close()
        await self._change("cut")
        others = asyncio.all_tasks() - {asyncio.current_task()}
        await asyncio.gather(*others, return_exceptions=True)

    async def _serve(self, reader, writer):
        line = _Line(writer, dead=self._state == "swallowing")
        self._lines.add(line)
        with suppress(OSError):
            if self._state != "cut":
                answers, server = await asyncio.open_connection("127.0.0.1", self._port)
                line.writers.append(server)
                await asyncio.gather(
                    self._carry(line, reader, server, upward=True),
                    self._carry(line, answers, writer, upward=False),
                )
        line.hang_up()
        self._lines.remove(line)

    async def _carry(self, line, reader, writer, upward):
        queue = asyncio.Queue()
        delivering = asyncio.create_task(self._deliver(line, queue, writer, upward))
        with suppress(OSError):
            while not line.closed and (data := await reader.read(65536)):
                self._note(line, data, upward)
                queue.put_nowait((time.monotonic() + self.delay, data))
        queue.put_nowait((0, b""))
        await delivering

    async def _deliver(self, line, queue, writer, upward):
        held = ("stalled",) if upward else ("stalled", "answers stalled")
        while True:
            due, data = await queue.get()
            while not line.closed and (self._state in held or time.monotonic() < due):
                await asyncio.sleep(0.01)
            if not data:
                break
            if not (line.dead or line.closed):
                writer.write(data)
        if not line.dead:
            line.hang_up()

    def _note(self, line, data, upward):
        if upward and data.startswith((b"GET /", b"POST /", b"HEAD /")):
            line.request = data.partition(b" HTTP/")[0].decode()
            self.requests.append(line.request)
            if line.request.startswith("GET /ws/"):
                line.dead |= self.sockets == "hung"
                if self.sockets == "blocked":
                    line.hang_up()
        self.costs[line.request] = self.costs.get(line.request, 0) + len(data)
        if upward:
            self.up += len(data)
        else:
            self.down += len(data)


class _Line:
    """One connection, from the browser to the server."""

    def __init__(self, writer, dead):
        self.writers = [writer]
        self.dead = dead
        self.closed = False
        self.request = ""

    def hang_up(self):
        self.closed = True
        for writer in self.writers:
            writer.close()
