"""`deploy/install`, and the container, each with a game over HTTPS through real Caddy."""

import json
import os
import re
import shutil
import socket
import ssl
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import psutil
import pytest
import yaml

from tests.install.machines import ENVIRONMENT, Machine, build_root, copy_checkout, output
from tests.support.prepared import ROOT
from tests.support.services import is_listening, program, wait_until
from tests.support.visitors import Page, Visitor, play_to_the_end

pytestmark = pytest.mark.skipif(
    not os.environ.get("TEST_DEPLOY"), reason="set TEST_DEPLOY=1, as root on a spare Debian"
)

DOMAIN = "whot.test"
URL = f"https://{DOMAIN}"
AUTHORITY = "caddy/pki/authorities/local/root.crt"
MIGRATION = """
from django.db import migrations
class Migration(migrations.Migration):
    dependencies = [("config", "%s")]
    operations = [migrations.RunSQL("%s")]
"""


@pytest.fixture(scope="module")
def bare_root(tmp_path_factory):
    build_root(root := tmp_path_factory.mktemp("debian") / "root")
    yield root
    shutil.rmtree(root)


@pytest.fixture
def machine(bare_root, tmp_path, monkeypatch):
    look_up = socket.getaddrinfo
    monkeypatch.setattr(socket, "getaddrinfo", lambda _, *rest: look_up("127.0.0.1", *rest))
    (folder := tmp_path / "root").mkdir()
    with Machine(bare_root, folder) as new, new.visited():
        copy_checkout(new.root / "root/checkout")
        (new.root / "etc/hosts").write_text(f"127.0.0.1 localhost {DOMAIN}\n172.18.0.2 lounge\n")
        yield new


class SecureVisitor(Visitor):
    """Trusts Caddy's own authority, and no other."""

    def __init__(self, authority):
        super().__init__(SimpleNamespace(url=URL))
        self._trust = ssl.create_default_context(cafile=authority)
        options = {"follow_redirects": True, "timeout": 60, "headers": {"Origin": URL}}
        self.http = httpx.Client(base_url=URL, verify=self._trust, trust_env=False, **options)

    def connect(self, path, **options):
        return super().connect(path, ssl=self._trust, **options)


def in_mid_game(authority):
    ada, bisi = SecureVisitor(authority), SecureVisitor(authority)
    code = ada.open(rules="lagos-hotel", seats=2)
    bisi.post(f"/t/{code}/sit/")
    ada.post(f"/t/{code}/start/")
    tabs = [guest.watch(code) for guest in (ada, bisi)]
    step = tabs[0].step
    next(tab for tab in tabs if "market" in tab.moves).send("market")
    hands = [tab.until(lambda tab: tab.step > step).hand for tab in tabs]

    def finish():
        tabs = [guest.watch(code) for guest in (ada, bisi)]
        # The clock may have played for them since, but a lost move would have left them behind.
        assert tabs[0].step > step + 1 or [tab.hand for tab in tabs] == hands
        play_to_the_end(*tabs)

    return finish


def install(machine, domain=DOMAIN, status=0):
    done = machine.run("/root/checkout/deploy/install", domain)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout + done.stderr


def next_version(machine, sql):
    folder = machine.root / "root/checkout/lounge/config/migrations"
    last = max(folder.glob("0*.py")).stem
    (folder / "9999_next.py").write_text(MIGRATION % (last, sql))


def configuration(machine):
    files = ["etc/whot-lounge.env", "etc/caddy/Caddyfile", "etc/caddy/whot-lounge.caddy"]
    return [(machine.root / file).read_text() for file in files]


def test_the_installer_refuses_installs_repeats_and_upgrades(machine):
    assert "is not a domain name" in install(machine, "whot.test/; reboot", status=1)
    assert "is not a domain name" in install(machine, "192.0.2.1", status=1)
    assert "other.test has no address" in install(machine, "other.test", status=1)
    with socket.create_server(("127.0.0.1", 443)):
        assert "Port 443 is in use" in install(machine, status=1)
    machine.output("cp", "-r", "/root/checkout/deploy", "/tmp")
    as_nobody = machine.run("runuser", "-u", "nobody", "/tmp/deploy/install", DOMAIN)
    assert "This needs root" in as_nobody.stderr
    assert not list(machine.root.glob("opt/*"))

    said = install(machine, f"HTTPS://{DOMAIN.title()}/")
    assert f"The lounge is open at {URL}/" in said
    wanted_at_boot = {one.name for one in machine.root.glob("etc/systemd/system/multi-user.*/*")}
    assert {"caddy.service", "whot-lounge@8001.service"} <= wanted_at_boot
    [serving] = machine.processes("serve")
    assert serving.uids().real == int(machine.output("id", "-u", "whot"))
    authority = machine.root / "var/lib/caddy/.local/share" / AUTHORITY
    owner = SecureVisitor(authority)
    assert str(owner.get(f"http://{DOMAIN}/about/").url) == f"{URL}/about/"
    assert owner.get("/metrics").status_code == 404
    password = dict.fromkeys(["password1", "password2"], "suya and zobo")
    desk = Page(
        owner.post(re.search(rf"{URL}(/admin/\S+)", said)[1], username="Ada", **password).text
    )
    assert [one["data-check"] for one in desk.all("[data-check]")] == ["mail", "contact"]
    assert "(whot.contact)" in machine.run("whot-lounge", "check", "--deploy").stderr

    with (machine.root / "etc/whot-lounge.env").open("a") as settings:
        print("WHOT_PUSH_SERVICES='none'", file=settings)
    before = configuration(machine)
    assert "There is a staff account already" in install(machine)
    assert "another name" in install(machine, "other.test", status=1)
    assert (configuration(machine), machine.processes("serve")) == (before, [serving])

    next_version(machine, "SELECT nonsense")
    assert "The version that you had is running again" in install(machine, status=1)
    finish = in_mid_game(authority)
    next_version(machine, "CREATE TABLE novelty (id integer)")
    assert "Upgrading the database: step 1 of 1 (config.9999_next)" in install(machine)
    assert configuration(machine) == before
    assert len(list(machine.root.glob("var/lib/whot-lounge/backups/before-upgrade-*"))) == 1
    finish()


def test_systemd_accepts_the_units(tmp_path):
    for unit in [*ROOT.glob("deploy/*.service"), *ROOT.glob("deploy/*.timer")]:
        text = unit.read_text().replace("/opt/whot-lounge/bin/whot-lounge", "/bin/true")
        (tmp_path / unit.name).write_text(text)
    verify = [program("systemd-analyze", "systemd"), "verify", *tmp_path.iterdir()]
    done = subprocess.run(verify, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")


def settings_of(service):
    """As compose.yaml gives them to it, from an operator's .env file."""
    own = {"WHOT_DOMAIN": DOMAIN, "WHOT_TLS": "tls internal"}
    given = yaml.safe_load((ROOT / "compose.yaml").read_text())["services"][service]["environment"]
    return [
        f"{name}={re.sub(r'[$]{(WHOT_[A-Z]+).*}', lambda used: own[used[1]], value)}"
        for name, value in given.items()
    ]


def test_the_image_serves_as_an_ordinary_user_and_stopping_it_loses_no_move(
    machine, bare_root, tmp_path
):
    buildah = [*machine.beside, program("buildah", "buildah"), "--storage-driver=vfs"]
    # Or it would leave a lock in /etc.
    (own_settings := tmp_path / "containers.conf").write_text(
        '[network]\nnetwork_config_dir="/run"'
    )
    environment = ENVIRONMENT | {
        "BUILDAH_ISOLATION": "chroot",
        "BUILDAH_FORMAT": "docker",
        "CONTAINERS_CONF": own_settings,
    }

    def build(*arguments):
        return output(*buildah, *arguments, env=environment).strip()

    build("add", base := build("from", "scratch"), bare_root, "/")
    build("commit", "--rm", "--disable-compression", base, "base")
    machine.output("install", "-D", "/dev/null", "/root/checkout/data/secret-key")
    checkout = machine.folder / "root/checkout"
    build("build", "--pull-never", "--build-arg=BASE=localhost/base", "--tag=lounge", checkout)
    image = json.loads(build("inspect", "--type=image", "lounge"))["Docker"]["config"]
    assert list(image["Volumes"]) == ["/data"]
    container = build("from", "--pull-never", "lounge")
    assert "data" not in build("run", container, "ls", "/src")

    def is_healthy():
        check = [*buildah, "run", container, "--", *image["Healthcheck"]["Test"][1:]]
        return not subprocess.run(check, env=environment, capture_output=True).returncode

    @contextmanager
    def started():
        assert not is_healthy()
        options = [f"--env={one}" for one in [*settings_of("lounge"), "WHOT_PUSH_SERVICES=none"]]
        command = [*buildah, "run", *options, container, "--"]
        running = subprocess.Popen([*command, *image["Cmd"]], env=environment)
        wait_until(lambda: running.poll() is not None or is_listening(8000), seconds=300)
        assert is_healthy()
        yield
        serving = psutil.Process(running.pid).children(recursive=True)[-1]
        assert serving.uids().real == 1000
        serving.terminate()
        assert running.wait(60) == 0

    machine.output("apt-get", "install", "-qq", "--no-install-recommends", "caddy", "iproute2")
    machine.output("systemctl", "stop", "caddy")
    machine.output("ip", "address", "add", "172.18.0.2/32", "dev", "lo")
    caddy = ["env", "XDG_DATA_HOME=/data", *settings_of("caddy"), "caddy", "run", "--config"]
    with (log := tmp_path / "caddy.log").open("w") as file:
        command = [*machine.inside, *caddy, "/root/checkout/deploy/Caddyfile"]
        subprocess.Popen(command, env=ENVIRONMENT, stderr=file)
    authority = machine.root / "data" / AUTHORITY

    with started():
        wait_until(lambda: "certificate obtained" in log.read_text())
        finish = in_mid_game(authority)
    in_the_volume = build("run", container, "ls", "/data").split()
    assert ("lounge.sqlite3" in in_the_volume, "proxy-mistakes" in in_the_volume) == (True, False)
    away = SecureVisitor(authority).get("/t/SECRET23/")
    assert (away.status_code, "Hold on!" in away.text) == (503, True)
    assert "SECRET23" not in log.read_text()
    with started():
        finish()
