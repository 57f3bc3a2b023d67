import pytest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from lounge.offline.building import templates
from lounge.offline.building.modules import BuildError, Gathered
from tests.support.phone import Shims

VALUES = {"name": "<Ada's>", "pairs": [(1, "a"), (2, "&")], "none": None, "map": {"items": 3}}


@pytest.fixture
def write(settings, tmp_path):
    settings.TEMPLATES = [settings.TEMPLATES[0] | {"DIRS": [tmp_path]}]
    (tmp_path / "part.html").write_text("[{{ name }}{{ more }}]")
    return (tmp_path / "page.html").write_text


def on_a_phone():
    made = {
        "built": templates.compiled(["page.html"]),
        "built_data": "SENTENCES = {}\nPLURAL_FORM = ''",
    }
    phone = Shims(Gathered("built", "TEMPLATES", made).modules())
    return phone.load("built").TEMPLATES["page.html"](dict(VALUES))


@pytest.mark.parametrize(
    "source",
    [
        "{{ name }} {{ none }} {{ missing.too }} {{ pairs.1.1 }} {{ pairs.7 }} {{ map.items }}",
        "{{ name.upper }} {{ '<b>' }} {{ missing|default:'<b>' }} {{ '<'|add:name }}",
        "{% if missing > 1 %}a{% elif not none and 3 in map.values %}b{% else %}c{% endif %}",
        "{% if missing is None %}a{% endif %}{% if name|length == 7 or none %}b{% endif %}",
        "{% for n, x in pairs reversed %}{{ n }}{{ x }}{% endfor %}{{ n }}",
        "{% for x in missing %}a{% empty %}b{% endfor %}",
        "{% with more=name|capfirst %}{% include 'part.html' %}{% endwith %}{{ more }}",
        "{% include 'part.html' with more=2|add:'3' only %}",
        "{{ none|yesno:'a,b' }}{{ none|yesno }}",
        "{{ name|slice:'1:3'|capfirst }}{{ pairs.1|slice:'1:' }}",
        "{% url 'tables:learn' %}{% url 'tables:learn' 'street' %}",
        "{% load avatars static %}{% avatar name %}{% static 'img/icon.svg' %}",
        "{% translate 'Ada & 5%' %}{% translate 'Deal' context 'verb' as verb %}{{ verb }}",
        "{{ missing|default:_('Nobody') }}{% include 'part.html' with more=_('Deal') %}",
        "{% blocktranslate trimmed with b=pairs.1.1 %} {{ name }}, {{ b }}%{% endblocktranslate %}",
        "{% for n, x in pairs %}{% blocktranslate count cards=n %}A card{% plural %}{{ cards }} "
        "cards for {{ name }}{% endblocktranslate %}{% endfor %}",
    ],
)
def test_a_compiled_template_renders_as_django_does(write, source):
    write(source)
    assert SafeString(on_a_phone()) == render_to_string("page.html", VALUES)


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("{% now 'Y' %}", "page.html: the phone cannot render {% now 'Y' %}"),
        ("{{ name|wordcount }}", "add the filter wordcount"),
        ("{% for x in pairs %}{{ forloop.last }}{% endfor %}", "the phone has no forloop"),
        ("{% include name %}", "name must be written out"),
        ("{% load sharing %}{{ name|origin }}", "The download has no .*origin_of"),
    ],
)
def test_what_the_phone_could_not_render_stops_the_build(write, source, fault):
    write(source)
    with pytest.raises(BuildError, match=fault):
        on_a_phone()


def test_what_is_only_for_the_server_is_not_compiled(write):
    write("{% if name and not table.theme.offline %}{% now 'Y' %}{% else %}here{% endif %}")
    assert on_a_phone() == "here"


def test_only_what_is_used_is_gathered_and_it_must_all_be_there():
    source = """
import math
from django.db import models
SIZES = {}
SIZES["half"] = 0.5
def on_the_server(): return models.Model
def answer(): return math.ceil(SIZES["half"])
def lacking(): return math.gamma(1)
"""
    modules = Gathered("made", "answer", {"made": source}).modules()
    assert modules.keys() == {"made", "math"}
    assert Shims(modules).load("made").answer() == 1
    with pytest.raises(BuildError, match=r"no math\.gamma, used by made\.lacking"):
        Gathered("made", "lacking", {"made": source})
