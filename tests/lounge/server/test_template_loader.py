from pathlib import Path

import pytest
from django.conf import settings
from django.template.loader import get_template

from lounge.server.template_loader import compact


@pytest.mark.parametrize(
    ("written", "sent"),
    [
        (
            "<ul>\n  <li>\n    One\n  </li>\n\n  <li>Two</li>\n</ul>\n",
            "<ul><li>One</li><li>Two</li></ul>",
        ),
        ("Two\n  words", "Two words"),
        ("<b>Ada</b>\n<i>won</i>\nit", "<b>Ada</b> <i>won</i> it"),
        ("<input>\nTick", "<input> Tick"),
        (
            '<a\n  id="x"\n  hx-swap-oob="true"\n>\n  Go\n</a>',
            '<a id="x" hx-swap-oob="true">Go</a>',
        ),
        (
            "<p>\n  {% if a %}\n    <p>A</p>\n  {% endif %}\n</p>",
            "<p>{% if a %}<p>A</p>{% endif %}</p>",
        ),
        (
            "{% if a %}A{% endif %}\n{% if b %}B{% endif %}",
            "{% if a %}A{% endif %} {% if b %}B{% endif %}",
        ),
        ("<a {% if a > 1 %}\nhidden\n{% endif %}\nid>", "<a {% if a > 1 %} hidden {% endif %}id>"),
        (
            "{% blocktranslate trimmed %}\n  A.\n{% endblocktranslate %}\n<b>B</b>",
            "{% blocktranslate trimmed %} A. {% endblocktranslate %} <b>B</b>",
        ),
        ("<pre>\n a\n  b\n</pre>", "<pre>\n a\n  b\n</pre>"),
        ("<textarea\n  required\n>a\n b</textarea>", "<textarea required>a\n b</textarea>"),
    ],
)
def test_white_space_is_kept_only_where_it_shows(written, sent):
    assert compact(written) == sent


def test_only_our_html_is_changed():
    assert "\n" not in get_template("base.html").template.source
    for name in ["accounts/reset_mail.txt", "config/worker.js", "admin/login.html"]:
        template = get_template(name).template
        assert template.source == Path(template.origin.name).read_text()


def test_no_template_has_a_long_line():
    too_long = [
        f"{path}:{number}"
        for path in Path(settings.TEMPLATES[0]["DIRS"][0]).rglob("*.html")
        for number, line in enumerate(path.read_text().splitlines(), 1)
        if len(line) > 120
    ]
    assert not too_long
