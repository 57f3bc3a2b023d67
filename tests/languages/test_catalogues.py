"""Finding sentences, checking translations, and compiling them with no gettext program."""

import os
from datetime import date
from io import StringIO

import pytest
from babel.messages import Message
from django.conf import settings as site
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.forms import CharField
from django.template import Context, Template
from django.utils import translation

from lounge.home.models import Furniture
from lounge.lib import catalogues, phrases
from lounge.rulesets import refusals, rulebook
from lounge.tables.models import RulePreset, Table
from lounge.tools import django_sentences
from tests.languages import made_up, unmarked
from tests.support.prepared import ROOT
from whot import IllegalMoveError, Rules
from whot.cards import Shape
from whot.messages import ENGLISH, message

SHIPPED = [code for code, _ in site.LANGUAGES if code != site.LANGUAGE_CODE]
HEADER = 'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'


@pytest.mark.parametrize("code", SHIPPED)
def test_no_shipped_translation_has_the_wrong_blanks(code):
    shipped = list(catalogues.read(site.WHOT_CATALOGUES / f"{code}.po"))[1:]
    assert {one.id: fault for one in shipped if (fault := catalogues.fault(one))} == {}


def test_no_sentence_in_a_template_has_a_blank_that_django_leaves_empty():
    assert [
        line for line in unmarked.report([ROOT / "templates"]) if "would be empty" in line
    ] == []


@pytest.mark.parametrize(
    ("english", "translated", "fault"),
    [
        ("%(name)s wins", "%(name)s gagne", ""),
        ("%(name)s wins", "%(nom)s gagne", "the English has no %(nom)s"),
        ("%(name)s wins", "Gagné", "it leaves out %(name)s"),
        ("%(name)s wins", "%(name)s gagne à 100 %", "the English has no %"),
        ("Play {card}", "Jouez {card", "the English has no {"),
        ("<b>Go</b>", "Allez", "it leaves out </b> <b>"),
        ("Go", 'Dites "go"', 'the English has no "'),
        (("One card", "%(n)s cards"), ("%(n)s carte", "%(n)s cartes"), ""),
        (("%(n)s card", "%(n)s cards"), ("Une carte", "%(n)s cartes"), "it leaves out %(n)s"),
    ],
)
def test_wrong_blanks_and_markup_are_found(english, translated, fault):
    assert catalogues.fault(Message(english, translated)) == fault


def test_an_edit_is_compiled_whatever_its_date_and_a_faulty_sentence_stays_english(tmp_path):
    def compiled(entries):
        (source := tmp_path / "yo.po").write_text(HEADER + entries)
        os.utime(source, (0, 0))
        catalogues.compile_changed(tmp_path, tmp_path)
        return (tmp_path / "yo/LC_MESSAGES/django.mo").read_bytes().decode(errors="ignore")

    assert "Ọjà" in compiled('msgid "Market"\nmsgstr "Ọjà"')
    after = compiled('msgid "Go"\nmsgstr "Lọ"\n\nmsgid "Pick %(count)s"\nmsgstr "Mú %(iye)s"')
    assert ("Lọ" in after, "Ọjà" in after, "Mú" in after) == (True, False, False)


def test_one_line_and_one_command_make_a_file_that_keeps_its_translations(settings, tmp_path):
    settings.WHOT_CATALOGUES, settings.LANGUAGES = tmp_path, [("yo", "Yorùbá")]
    entries = 'msgid "Go to market"\nmsgstr "Lọ sí ọjà"\n\nmsgid "Pick %(count)s"\nmsgstr "Mú"'
    (tmp_path / "yo.po").write_text(HEADER + entries)
    settings.LANGUAGES += [("ha", "Hausa")]
    with pytest.raises(CommandError, match=r"yo.po: 'Mú': it leaves out %\(count\)s"):
        call_command("update_catalogues", stdout=StringIO())
    yoruba, hausa = (catalogues.read(tmp_path / f"{code}.po") for code in ("yo", "ha"))
    assert (yoruba["Go to market"].string, hausa["Go to market"].string) == ("Lọ sí ọjà", "")
    assert len(yoruba) == len(hausa) > 500


def test_what_the_migrations_store_is_among_the_sentences(made_up_language, db):
    rows = [*RulePreset.objects.values_list("name", "blurb"), *Table.objects.values_list("name")]
    rows += [*Furniture.objects.values_list("name", "blurb"), ["Street, house rules"]]
    with translation.override(made_up_language):
        for text in (text for row in rows for text in row):
            assert phrases.stored(text) == made_up.translated(text)
        assert phrases.stored("Staff wrote this, later") == "Staff wrote this, later"


def test_the_sentences_listed_as_djangos_are_still_djangos():
    with translation.override("de"):
        known = translation.trans_real.catalog()._catalog
    listed = [one if isinstance(one, str) else (one[0], 0) for _, one in django_sentences.SHOWN]
    assert [one for one in listed if one not in known] == []


def test_a_language_that_django_lacks_has_its_own_errors_and_dates(made_up_language):
    day = Context({"day": date(2027, 3, 12)})
    with translation.override(made_up_language):
        written = Template('{{ day }}, {{ day|date:"l j F" }}').render(day)
        assert written == made_up.translated("12 Mar 2027, Friday 12 March")
        with pytest.raises(ValidationError) as refused:
            CharField().clean("")
        assert refused.value.messages == [made_up.translated("This field is required.")]


@pytest.mark.parametrize("code", ENGLISH)
def test_each_refusal_keeps_its_english_and_can_be_translated(code, made_up_language):
    facts = dict.fromkeys(["given", "pick", "choices", "least", "most", "cards", "players"], 3)
    error = IllegalMoveError(
        message(code, shape=Shape.TRIANGLE, number=8, effect="Hold on", other="x", **facts)
    )
    assert refusals.words(error) == str(error).removesuffix(" (x)")
    with translation.override(made_up_language):
        assert not unmarked.has_words(refusals.words(error, local=True))


def test_the_rule_book_follows_the_language(made_up_language):
    english = rulebook.describe(Rules.preset("street"))
    with translation.override(made_up_language):
        rows = rulebook.describe(Rules.preset("street"))
    assert [str(row) for row in rows.values()] == [
        made_up.translated(str(row)) for row in english.values()
    ]


def test_ordinals_numbers_and_lists():
    places = [1, 2, 3, 4, 11, 12, 13, 21, 102, 113, 1001]
    written = "1st 2nd 3rd 4th 11th 12th 13th 21st 102nd 113th 1,001st"
    assert " ".join(map(phrases.ordinal, places)) == written
    assert [phrases.listed("abc"[:size]) for size in range(4)] == ["", "a", "a and b", "a, b and c"]


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('<a title="Go home">{% translate "Go" %} now</a>', ["Go home", "now"]),
        ('{% include "a.html" with label="Menu" other=_("Menu") id="menu" %}', ["Menu"]),
        ("{% blocktranslate %}Hi {{ name }}{% endblocktranslate %}<b>Last card</b>", []),
        ("{{ n|pluralize }}", ["{{ n|pluralize }} needs `count`"]),
    ],
)
def test_unmarked_text_in_a_template_is_found(source, found):
    assert [text.strip() for _, text in unmarked.in_template(source)] == found
