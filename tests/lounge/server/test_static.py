import json
import re

import httpx

from lounge.server.static import DIGEST_FILE
from tests.support import prepared
from tests.support.prepared import ROOT
from tests.support.server import Server


def test_collectstatic_makes_all_that_serve_needs(tmp_path):
    prepared.migrated_sqlite(tmp_path)
    server, root = Server(tmp_path), tmp_path / "static"
    done = server.manage("collectstatic", "--no-input", "--clear")
    assert done.returncode == 0, done.stderr
    hashed = json.loads((root / "staticfiles.json").read_text())["paths"]
    assert (root / "css/base.css").exists()
    assert (root / f"{hashed['css/base.css']}.br").exists()
    assert not re.search(r"@import|/\*|\n ", (root / hashed["css/base.css"]).read_text())
    assert not re.search(r"\./table/|\n ", (root / hashed["js/table.js"]).read_text())
    ours = "".join((root / hashed[name]).read_text() for name in hashed if name.startswith("js/"))
    imported = re.findall(r'"(\.\.?/[^"]+\.js)"', ours)
    assert imported
    assert [name for name in imported if not re.search(r"\.[0-9a-f]{12}\.js$", name)] == []

    collected_at = (root / DIGEST_FILE).stat().st_mtime_ns
    with server:
        assert hashed["css/base.css"] in httpx.get(server.url).text
    assert (root / DIGEST_FILE).stat().st_mtime_ns == collected_at


def test_with_debug_on_the_sources_are_served_as_written(serve):
    server = serve(WHOT_DEBUG=1)
    assert '"/static/css/base.css"' in httpx.get(server.url).text
    served = httpx.get(f"{server.url}/static/css/base.css").text
    assert served == (ROOT / "static/css/base.css").read_text()


def test_no_script_has_a_template_literal_inside_another():
    """rjsmin would take the inner one for code, and drop its spaces."""
    scripts = [*ROOT.glob("static/js/**/*.js"), *ROOT.glob("templates/**/*.js")]
    assert scripts
    assert [path.name for path in scripts if re.search(r"\$\{[^}]*`", path.read_text())] == []
