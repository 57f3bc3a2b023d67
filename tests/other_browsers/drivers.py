"""Debian's own Firefox and WebKitGTK, which Playwright cannot drive. Both take WebDriver commands.

Debian has no geckodriver, so Firefox is given them over its own Marionette port.
"""

import json
import os
import signal
import socket
import subprocess
from contextlib import contextmanager

import httpx

from tests.support.services import free_port, is_listening, program, wait_until


class Browser:
    """What a test does with either. A subclass has `go`, `run` and `_perform`."""

    def has(self, selector):
        return self.run("return !!document.querySelector(arguments[0])", selector)

    def wait_for(self, selector):
        wait_until(lambda: self.has(selector), selector)

    def tap(self, selector):
        """Press the mouse near the top left corner, which is all that shows of a fanned card."""
        self.wait_for(selector)
        x, y = self.run(_CORNER, selector)
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        ]
        self._perform({"actions": [{"type": "pointer", "id": "mouse", "actions": steps}]})


_CORNER = """var target = document.querySelector(arguments[0]);
target.scrollIntoView({ block: "nearest" });
var box = target.getBoundingClientRect();
return [Math.round(box.left + 12), Math.round(box.top + 12)];"""


class Firefox(Browser):
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._receive()  # Its greeting.
        self._command("NewSession", {})

    def go(self, url):
        self._command("Navigate", {"url": url})

    def run(self, script, *arguments):
        return self._command("ExecuteScript", {"script": script, "args": arguments})["value"]

    def _perform(self, actions):
        self._command("PerformActions", actions)

    def _command(self, name, parameters):
        message = json.dumps([0, 0, f"WebDriver:{name}", parameters]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        *_, error, result = self._receive()
        assert error is None, error
        return result

    def _receive(self):
        digits = iter(lambda: self._stream.read(1).strip(b":"), b"")
        return json.loads(self._stream.read(int(b"".join(digits))))


class WebKit(Browser):
    def __init__(self, client):
        self._client, self._session = client, "/session"
        self._session += "/" + self._command("", {"capabilities": {}})["sessionId"]

    def go(self, url):
        self._command("/url", {"url": url})

    def run(self, script, *arguments):
        return self._command("/execute/sync", {"script": script, "args": arguments})

    def _perform(self, actions):
        self._command("/actions", actions)

    def _command(self, path, parameters):
        response = self._client.post(self._session + path, json=parameters)
        assert response.is_success, response.text
        return response.json()["value"]


@contextmanager
def firefox(folder):
    path, port = program("firefox-esr", "firefox-esr"), free_port()
    # A proxy that is not there keeps Firefox's own requests off the network. Loopback is exempt.
    preferences = {"marionette.port": port, "network.proxy.type": 1}
    for scheme in ("http", "ssl"):
        preferences[f"network.proxy.{scheme}"] = "127.0.0.1"
        preferences[f"network.proxy.{scheme}_port"] = free_port()
    lines = (f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    command = [path, "--headless", "--marionette", "--no-remote", "--profile", folder]
    with (
        _running(command, port, folder),
        socket.create_connection(("127.0.0.1", port), 120) as line,
    ):
        yield Firefox(line)


@contextmanager
def webkit(folder):
    port = free_port()
    driver = program("WebKitWebDriver", "webkit2gtk-driver")
    command = [program("xvfb-run", "xvfb xauth"), "--auto-servernum", driver, f"--port={port}"]
    address = f"http://127.0.0.1:{port}"
    with (
        _running(command, port, folder),
        httpx.Client(base_url=address, timeout=120, trust_env=False) as client,
    ):
        yield WebKit(client)


@contextmanager
def _running(command, port, home):
    """Run a program until it listens, and afterwards end it with all that it started."""
    environment = os.environ | {"HOME": str(home), "TMPDIR": str(home)}
    with subprocess.Popen(command, env=environment, start_new_session=True) as process:
        try:
            wait_until(lambda: is_listening(port), command[0], seconds=120)
            yield
        finally:
            os.killpg(process.pid, signal.SIGTERM)
