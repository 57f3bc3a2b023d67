"""A throwaway Debian, with its own mounts and processes, and no network but its own loopback.

What it will install is fetched first, from wherever this machine's apt and pip get theirs.
"""

import ctypes
import os
import platform
import shutil
import subprocess
import sys
import tomllib
from contextlib import contextmanager
from pathlib import Path

import psutil

from tests.support.prepared import ROOT
from tests.support.services import program, wait_until

ENVIRONMENT = {"PATH": "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin", "LANG": "C.UTF-8"}
PIP_SETTINGS = "[global]\nno-index = true\nfind-links = /wheels\n"
# The kernel ends every process inside when this shell ends, and its mounts go with them.
BOOT = """
ip link set lo up
# systemd would give Caddy the right to these ports.
echo 0 >/proc/sys/net/ipv4/ip_unprivileged_port_start
mount -t tmpfs -o mode=755 tmpfs "$1"
cp --archive "$2/." "$1"
mount -t proc proc "$1/proc"
# Where buildah keeps its images and locks.
for folder in /run /var/lib /var/tmp; do mount -t tmpfs tmpfs $folder; done
echo ready
read -r _
"""


def output(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_root(root):
    """A bare server, with a stand-in for `systemctl`."""
    release = platform.freedesktop_os_release()["VERSION_CODENAME"]
    fields = "--format=$(REPO_URI)", "Label: Debian", f"Release: {release}"
    mirror = output("apt-get", "indextargets", *fields).split()[0]
    apt_settings = output("apt-config", "dump", "--no-empty", "Acquire").splitlines()
    output(
        *("unshare", "--mount", program("mmdebstrap", "mmdebstrap"), "--variant=apt"),
        "--include=python3-venv",
        "--dpkgopt=force-unsafe-io",
        *(f"--aptopt={one}" for one in apt_settings if "::Check-" in one or "Proxy" in one),
        '--customize-hook=chroot "$1" apt-get install -qq --download-only '
        "--no-install-recommends caddy curl iproute2",
        "--skip=cleanup/apt",
        *(release, root, mirror),
    )
    (root / "run/systemd/system").mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("systemctl.py"), root / "usr/bin/systemctl")
    (root / "etc/resolv.conf").write_text("")
    (root / "etc/pip.conf").write_text(PIP_SETTINGS)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())
    wanted = project["project"]["dependencies"] + project["build-system"]["requires"]
    # With the root's own Python, since what a package needs depends on the version.
    pip = [sys.executable, "-m", "pip", "--python", root / "usr/bin/python3", "wheel"]
    output(*pip, "-c", ROOT / "constraints.txt", "--wheel-dir", root / "wheels", *wanted)


def copy_checkout(folder):
    listed = output("git", "ls-files", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in listed.splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)


class Machine:
    """A copy of `bare_root` in memory, which only its own processes see at `folder`."""

    def __init__(self, bare_root, folder):
        self._bare_root, self.folder = bare_root, folder

    def __enter__(self):
        apart = "unshare --mount --net --pid --fork --kill-child --mount-proc"
        self._outer = subprocess.Popen(
            [*apart.split(), "bash", "-ec", BOOT, "boot", self.folder, self._bare_root],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        assert self._outer.stdout.readline() == b"ready\n"
        [self.init] = psutil.Process(self._outer.pid).children()
        self.root = Path(f"/proc/{self.init.pid}/root{self.folder}")
        return self

    def __exit__(self, *error):
        self._outer.communicate()
        wait_until(lambda: not self.init.is_running(), "the machine to end")

    @property
    def beside(self):
        """The start of a command that shares its network and its end, but sees our own files."""
        return [shutil.which("nsenter"), f"--target={self.init.pid}", "--mount", "--net", "--pid"]

    @property
    def inside(self):
        return [*self.beside, "chroot", self.folder]

    def run(self, *command):
        options = {"env": ENVIRONMENT, "text": True, "stdin": subprocess.DEVNULL, "timeout": 900}
        return subprocess.run([*self.inside, *command], capture_output=True, **options)

    def output(self, *command):
        return output(*self.inside, *command, env=ENVIRONMENT)

    def processes(self, word):
        """Of those in this machine alone."""
        own = Path(f"/proc/{self.init.pid}/ns/pid").readlink()
        return [
            one
            for one in psutil.process_iter(["cmdline"])
            if word in (one.info["cmdline"] or ()) and _namespace(one) == own
        ]

    @contextmanager
    def visited(self):
        """Meanwhile, this thread's new sockets are on the machine's loopback."""
        with (
            Path("/proc/thread-self/ns/net").open() as ours,
            Path(f"/proc/{self.init.pid}/ns/net").open() as theirs,
        ):
            _join(theirs)
            try:
                yield
            finally:
                _join(ours)


def _join(namespace):
    if ctypes.CDLL(None, use_errno=True).setns(namespace.fileno(), 0):
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def _namespace(process):
    try:
        return Path(f"/proc/{process.pid}/ns/pid").readlink()
    except OSError:
        return None
