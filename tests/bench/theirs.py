"""boardgame.io under the same load, spoken to as its own client would."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from tests.bench import wire
from tests.bench.load import LoadedTable, progress
from tests.support.services import Postgres, free_port, is_listening, wait_until

FOLDER = Path(__file__).with_name("peer")


class PeerTable(LoadedTable):
    def __init__(self, port):
        super().__init__()
        self.port = port
        self.frames = [None] * 4
        self.match, self.over, self._awaited = None, False, b"40/whot"

    async def connect(self):
        joined, path = self.expect_everyone(), "/socket.io/?EIO=4&transport=websocket"
        for seat in range(4):
            self.sockets.append(await wire.Socket.connect(self.port, path, partial(self._on, seat)))
            self.sockets[seat].send(b"40/whot,")
        await joined
        await self.play_again()

    async def play_again(self):
        self.match = (await self._post("create", numPlayers=4))["matchID"]
        self.credentials = []
        for seat in range(4):
            joined = await self._post(f"{self.match}/join", playerID=str(seat), playerName="Player")
            self.credentials.append(joined["playerCredentials"])
        self._awaited, synced = (
            b'42/whot,["sync","%b"' % self.match.encode(),
            self.expect_everyone(),
        )
        for seat in range(4):
            self._emit(seat, "sync", self.match, str(seat), self.credentials[seat], 4)
        await synced
        self._made = 0
        self._awaited, self.over = b'42/whot,["update","%b"' % self.match.encode(), False

    def move(self):
        seat = int(self._state(0)["ctx"]["currentPlayer"])
        state = self._state(seat)
        # A move that the peer refuses can still be answered with an update.
        assert state["_stateID"] == self._made, "the peer did not make the last move"
        self._made += 1
        view = state["G"]
        if not view["playable"]:
            name, arguments = "market", []
        elif len(view["hand"]) == 2 and not view["called"][seat]:
            name, arguments = "call", []
        else:
            name, arguments = "play", [min(view["playable"]), "circle"]
        who = {"playerID": str(seat), "credentials": self.credentials[seat]}
        action = {"type": "MAKE_MOVE", "payload": {"type": name, "args": arguments, **who}}
        self._emit(seat, "update", action, state["_stateID"], self.match, str(seat))

    def _state(self, seat):
        kind, _, state, *_ = json.loads(self.frames[seat].partition(b",")[2])
        return state["state"] if kind == "sync" else state

    def _emit(self, seat, *event):
        self.sockets[seat].send(b"42/whot," + json.dumps(event).encode())

    def _on(self, seat, frame):
        if frame == b"2":
            self.sockets[seat].send(b"3")
        elif frame.startswith(self._awaited):
            self.frames[seat], self.over = frame, b'"gameover"' in frame
            self.arrived(seat)

    async def _post(self, path, **body):
        kind = {"Content-Type": "application/json"}
        status, response = await wire.request(
            self.port, f"/games/whot/{path}", json.dumps(body), kind
        )
        assert status == 200, response
        return json.loads(response.partition(b"\r\n\r\n")[2])


@contextmanager
def peer(database):
    """Gives the running peer's port and process id."""
    if not (FOLDER / "node_modules").exists():
        progress("installing boardgame.io")
        subprocess.run(["npm", "install", "--no-package-lock", "--silent"], cwd=FOLDER, check=True)
    with ExitStack() as stack:
        port = free_port()
        command = ["node", "server.js", str(port)]
        if database == "postgres":
            postgres = Postgres().start()
            stack.callback(postgres.remove)
            command.append(postgres.create("peer"))
        process = subprocess.Popen(command, cwd=FOLDER, env=os.environ | {"NODE_ENV": "production"})
        stack.callback(process.wait)
        stack.callback(process.kill)
        wait_until(lambda: is_listening(port), "boardgame.io")
        yield port, process.pid
