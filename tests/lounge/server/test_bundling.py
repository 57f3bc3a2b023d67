"""Every browser test runs the bundled files. These are the cases that the site does not have."""

from urllib.parse import unquote

import pytest

from lounge.server import bundling

PAGES = {
    "js/a.js": 'import * as own from "./parts/own.js";\nown.run();\n',
    "js/b.js": 'import { say } from "./shared.js";\nsay();\n',
    "js/parts/own.js": (
        '// Why import it.\nimport { say as tell } from "../shared.js";\n'
        "export const run = () => tell(1);\n"
    ),
    "js/shared.js": "export function say(word) {}\n",
}


def test_a_script_takes_in_its_own_modules_but_not_those_it_shares():
    bundled = bundling.scripts(PAGES)
    assert [line for line in bundled["js/a.js"].splitlines() if line.startswith("import")] == [
        'import * as module_js_shared_js from "./shared.js";'
    ]
    assert "const { say: tell } = module_js_shared_js;" in bundled["js/a.js"]
    assert bundled["js/b.js"] == PAGES["js/b.js"]


def test_a_shared_module_takes_in_its_own_and_keeps_its_exports():
    shared = 'import { loud } from "./voice.js";\nexport const say = loud;\n'
    voice = "export function loud(word) {}\n"
    bundled = bundling.scripts(PAGES | {"js/shared.js": shared, "js/voice.js": voice})
    assert "function loud" in bundled["js/shared.js"]
    assert bundled["js/shared.js"].endswith("export const { say } = module_js_shared_js;")
    assert "voice" not in bundled["js/a.js"]


@pytest.mark.parametrize(
    "line",
    [
        "export let count = 0;",
        "export default 1;",
        "export { run as go };",
        'import "./other.js";',
        'const later = () => import("./other.js");',
        "const here = import.meta.url;",
        "const answer = await run();",
        'import * as page from "../a.js";',
    ],
)
def test_what_only_a_module_can_do_is_left_to_the_browser(line):
    sources = PAGES | {"js/parts/own.js": f"{PAGES['js/parts/own.js']}{line}\n"}
    assert bundling.scripts(sources)["js/a.js"] == PAGES["js/a.js"]


def test_a_stylesheet_takes_in_small_pictures_only():
    files = {"img/dot.svg": '<svg fill="url(#a)"/>', "img/big.svg": "<svg/>" * 300}
    css = 'a{x:url("../img/dot.svg");y:url("../img/big.svg")}'
    bundled = bundling.stylesheet("css/a.css", files | {"css/a.css": css})
    assert "#" not in bundled
    assert unquote(bundled) == (
        """a{x:url("data:image/svg+xml,<svg fill='url(#a)'/>");y:url("../img/big.svg")}"""
    )


def test_a_stylesheet_takes_in_what_it_imports_in_order():
    files = {"css/a.css": '@import "b.css";\na {}', "css/b.css": '@import "c.css";\nb {}'}
    assert bundling.stylesheet("css/a.css", files | {"css/c.css": "c {}"}) == "c {}\nb {}\na {}"
