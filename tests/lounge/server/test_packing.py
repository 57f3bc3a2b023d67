"""Every browser test runs the packed files. These are the cases that the site does not have."""

from urllib.parse import unquote

import pytest

from lounge.server import packing

PAGES = {
    "js/a.js": 'import * as own from "./parts/own.js";\nown.run();\n',
    "js/b.js": 'import { say } from "./shared.js";\nsay();\n',
    "js/parts/own.js": (
        '// Why.\nimport { say as tell } from "../shared.js";\nexport const run = () => tell(1);\n'
    ),
    "js/shared.js": "export function say(word) {}\n",
}


def test_a_script_takes_in_its_own_modules_but_not_those_it_shares():
    packed = packing.scripts(PAGES)
    assert [line for line in packed["js/a.js"].splitlines() if "port " in line] == [
        'import * as $js$shared$js from "./shared.js";'
    ]
    assert "const { say: tell } = $js$shared$js;" in packed["js/a.js"]
    assert "Why" not in packed["js/a.js"]
    assert packed["js/b.js"] == PAGES["js/b.js"]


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
    assert packing.scripts(sources)["js/a.js"] == PAGES["js/a.js"]


def test_a_stylesheet_takes_in_small_pictures_only():
    files = {"img/dot.svg": '<svg fill="url(#a)"/>', "img/big.svg": "<svg/>" * 300}
    css = '/* Why. */a { x: url("../img/dot.svg"); y: url("../img/big.svg"); }'
    packed = packing.stylesheet(css, files)
    assert "#" not in packed
    assert unquote(packed) == (
        """a{x:url("data:image/svg+xml,<svg fill='url(#a)'/>");y:url("../img/big.svg")}"""
    )


def test_safari_is_given_the_prefixes_it_needs():
    packed = packing.stylesheet(".card { user-select: none; -webkit-mask: none; }", {})
    assert packed == ".card{-webkit-user-select:none;user-select:none;-webkit-mask:none}"


def test_a_stylesheet_takes_in_what_it_imports_and_keeps_the_spaces_that_matter():
    css = '@import "b.css";\na :is(b, i) > u { content: "x, y: z"; top: calc(1px + 2px); }'
    packed = packing.stylesheet(css, {"css/b.css": "/* Why. */b { top: 0; }\n"})
    assert packed == 'b{top:0}a :is(b,i)>u{content:"x, y: z";top:calc(1px + 2px)}'


def test_a_script_loses_its_indents_unless_a_string_could_hold_them():
    long_string = "say(`one\n  two`);\n"
    sources = {"js/a.js": "/** Why. */\nif (a) {\n  b();\n}\n", "js/b.js": long_string}
    assert packing.scripts(sources) == {"js/a.js": "if (a) {\nb();\n}\n", "js/b.js": long_string}
