#!/usr/bin/python3
"""Stands in for `systemctl` in the throwaway machine, and runs the real unit files.

Like systemd, it starts a unit as its user and with its settings, and waits for READY=1. It applies
none of a unit's sandboxing.
"""

import os
import pwd
import re
import select
import shlex
import signal
import socket
import subprocess
import sys
from pathlib import Path


class Unit:
    def __init__(self, name):
        self.name = name.removesuffix(".service") + ".service"
        template, instance = re.fullmatch(r"([^@]*@?)(.*)\.service", self.name).groups()
        files = [Path(top, f"systemd/system/{template}.service") for top in ("/etc", "/lib")]
        self.file = next(filter(Path.exists, files))
        text = self.file.read_text().replace("%i", instance)
        self.says = dict(re.findall(r"^(\w+)=(.*)", text, re.MULTILINE))
        self.pid_file = Path("/run", f"{self.name}.pid")
        self.link = Path(f"/etc/systemd/system/{self.says['WantedBy']}.wants", self.name)

    def is_active(self):
        return self.pid_file.exists() and Path("/proc", self.pid_file.read_text()).exists()

    def is_enabled(self):
        print("enabled" if self.link.exists() else "disabled")
        return self.link.exists()

    def enable(self):
        self.link.parent.mkdir(exist_ok=True)
        return self.link.exists() or self.link.symlink_to(self.file)

    preset = enable

    def start(self):
        if self.is_active():
            return True
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as manager:
            manager.bind(f"\0{self.name}")
            process = self._launch("ExecStart", NOTIFY_SOCKET=f"@{self.name}")
            self.pid_file.write_text(str(process.pid))
            while manager in select.select([manager, os.pidfd_open(process.pid)], [], [])[0]:
                if b"READY=1" in manager.recv(4096):
                    return True
        return False

    def stop(self):
        if self.is_active():
            process = os.pidfd_open(int(self.pid_file.read_text()))
            signal.pidfd_send_signal(process, signal.SIGTERM)
            select.select([process], [], [])
            self.pid_file.unlink()

    def reload_or_restart(self):
        return self._launch("ExecReload").wait() == 0 if self.is_active() else self.start()

    def _launch(self, step, **environment):
        user = pwd.getpwnam(self.says["User"])
        if file := self.says.get("EnvironmentFile"):
            lines = shlex.split(Path(file).read_text(), comments=True)
            environment |= dict(line.split("=", 1) for line in lines)
        with Path("/var/log", f"{self.name}.log").open("a") as log:
            return subprocess.Popen(
                shlex.split(self.says[step]),
                env={"HOME": user.pw_dir, "PATH": "/usr/bin", "LANG": "C.UTF-8", **environment},
                user=user.pw_uid,
                group=user.pw_gid,
                cwd="/",
                stdout=log,
                stderr=log,
            )


if __name__ == "__main__":
    verb, *names = [word for word in sys.argv[1:] if not word.startswith("-")]
    answers = [getattr(Unit(name), verb.replace("-", "_"))() for name in names]
    sys.exit(False in answers)
