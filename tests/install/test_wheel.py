import os
import site
import subprocess
import sys
import venv
from pathlib import Path

from tests.support.server import ROOT, Server
from tests.support.visitors import Page, Visitor, play_to_the_end


def test_the_wheel_plays_a_game_away_from_the_checkout(tmp_path):
    def run(*command):
        subprocess.run(command, check=True, cwd=tmp_path, stdout=subprocess.DEVNULL)

    run(sys.executable, "-m", "build", "--no-isolation", "--outdir", tmp_path, ROOT)
    (wheel,) = tmp_path.glob("whot_lounge-*.whl")
    venv.create(home := tmp_path / "venv", symlinks=os.name != "nt")
    python = home / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", wheel)
    # The dependencies are borrowed by path, which leaves out the checkout's own editable install.
    (packages,) = home.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    where = subprocess.check_output(
        [python, "-c", "import lounge; print(lounge.__file__)"], cwd=home
    )
    assert Path(where.decode().strip()).is_relative_to(home)

    with Server(tmp_path / "data", command=[home / "bin" / "whot-lounge"]) as server:
        assert (server.data_dir / "locale/pcm/LC_MESSAGES/django.mo").exists()
        ada = Visitor(server)
        tab = ada.watch(ada.open("/play/", rules="lagos-hotel", seats=2))
        for linked in Page(tab.frames[0]).all("link[rel=stylesheet][href], script[src]"):
            assert ada.get(linked.get("href") or linked["src"]).status_code == 200
        play_to_the_end(tab)
        assert "win" in tab.text("[data-game-over]")

        files = ada.get("/offline/download/").json()["files"]
        assert sum(file["cost"] for file in files) < 350_000
        assert all(len(ada.get(file["from"]).content) == file["size"] for file in files)
