"""The offline game's Python without a browser, and games to put it through."""

import builtins
import json
import re
import secrets
import time
from hashlib import sha256
from types import ModuleType, SimpleNamespace
from unittest.mock import patch

from accounts.avatars import HOUSE_PLAYERS
from lounge.offline.phone import saves
from lounge.offline.phone.worker import Worker
from whot import PRESETS, house
from whot.moves import CALLS

SECRET = "5e" * 32


def choice_of(preset, seats=4, level="normal", **changes):
    rules = PRESETS[preset].but(**changes)
    return {
        "rules": preset,
        "name": f"<{preset}> & co",
        "settings": rules.to_stored(),
        "seats": min(seats, rules.max_players),
        "level": level,
        "house": [[name, name] for name in HOUSE_PLAYERS],
    }


class Session:
    """One person at the table in CPython, with Django, on a clock that moves when told to."""

    def __init__(self, choice=None, saved=None, options=None):
        self.worker, self.now, self.exchanges = Worker(), 1000.25, []
        if saved is None:
            saved = json.dumps(saves.new(choice, "seed"))
        self.ask("open", saved=saved, choice=choice, options=options or {})

    @property
    def state(self):
        return self.worker.table.state

    def ask(self, what, **fields):
        request = json.dumps({"do": what, **fields})
        with (
            patch.object(time, "time", lambda: self.now),
            patch.object(secrets, "token_hex", lambda size: SECRET),
        ):
            self.last = json.loads(json.dumps(self.worker.answer(json.loads(request))))
        self.exchanges.append((self.now, request, self.last))
        return self.last

    def wait(self):
        self.now += self.last["wait"] + 0.5
        return self.ask("tick")

    def step(self, forgetful=False):
        """Make the person's move if it is their turn, or else wait for whatever is due."""
        state = self.state
        if state.game.turn != 0 or not (move := house.choose(state.game.view(0))):
            return self.wait()
        if forgetful and move in CALLS and state.game.round.exposed != 0:
            view = state.game.view(0)
            move = house.choose(view._replace(legal_moves=view.legal_moves[:-1])) or move
        return self.ask("move", move=str(move), step=str(state.step))

    def play_until(self, done, **habits):
        while not done(self.state):
            self.step(**habits)
        return self


def tour(choice):
    """A whole game that uses every button. Gives (time, request, answer) for each exchange."""
    session = Session(choice)
    session.play_until(lambda state: state.game.turn == 0)
    for what in ("hint", "moves", "players", "pause", "wake", "resume"):
        session.ask(what)
    session.ask("move", move="market", step="0")
    session.ask("move", move="catch", step=str(session.state.step))
    session.ask("speed", speed="instant")
    while not (session.state.ending or session.state.house_plays(0)):
        session.wait()
    session.ask("back")
    session.ask("words", local="yes")
    while not session.state.ending:
        if session.state.game.turn == 0 and session.state.step % 3 == 0:
            session.ask("hint")
        session.step(forgetful=True)
    session.ask("moves")
    session.ask("open", saved=session.last["saved"], options={})
    session.ask("again")
    session.ask("leave")
    return session.exchanges


class Shims:
    """Imports a built program, which can reach nothing outside itself but a pretend worker."""

    def __init__(self, modules):
        self.now = 0
        worker = SimpleNamespace(
            sha256=lambda data: sha256(bytes.fromhex(data)).hexdigest(),
            randomHex=lambda size: SECRET[: 2 * size],
            seconds=lambda: self.now,
            replace=lambda pattern, text, by: re.sub(
                pattern, lambda found: by(found[0], *found.groups("")), text
            ),
        )
        self._sources = modules
        self._loaded = {
            "browser": SimpleNamespace(self=worker),
            "javascript": SimpleNamespace(
                JSON=SimpleNamespace(parse=json.loads, stringify=json.dumps)
            ),
        }

    def load(self, name):
        parent, _, last = name.rpartition(".")
        package = parent and self.load(parent)
        if name not in self._loaded:
            module = self._loaded[name] = ModuleType(name)
            module.__builtins__ = vars(builtins) | {"__import__": self._import}
            exec(compile(self._sources[name].source, f"<download>/{name}", "exec"), vars(module))
            if package:
                setattr(package, last, module)
        return self._loaded[name]

    def _import(self, name, globals, locals, wanted, level):
        module = self.load(name)
        for inner in wanted or ():
            if f"{name}.{inner}" in self._sources:
                self.load(f"{name}.{inner}")
        return module if wanted else self.load(name.partition(".")[0])
