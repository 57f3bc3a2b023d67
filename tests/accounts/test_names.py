import unicodedata
from importlib import import_module

import pytest
from django.apps import apps
from django.core.exceptions import ValidationError
from django.db import IntegrityError, connection
from hypothesis import given
from hypothesis import strategies as st

from accounts import names
from accounts.forms import check_free
from accounts.models import User
from lounge.tables.models import HousePlayer
from tests.support.members import PASSWORD, sign_in, sign_up, who_is
from tests.support.tables import make_user

NIGERIAN = ["Adébáyọ̀", "Chịọma", "Ɗanjuma", "Mama Nkechi", "Sa'adu", "Mr. Ọ̀ṣun-2", "Ƙasimu_9"]


def spellings(name):
    yield from (name.upper(), name.lower(), unicodedata.normalize("NFD", name))
    yield from (f" {name} ", name.replace(" ", "\u00a0 "), name.replace(" ", ""))
    yield name.replace("'", "’")
    yield unicodedata.normalize("NFD", name).replace("\u0323", "\u0329")


@pytest.mark.parametrize("name", NIGERIAN)
def test_every_way_of_typing_a_name_is_one_account(db, client, name):
    sign_up(client, unicodedata.normalize("NFD", name) + " ")
    member = who_is(client)
    assert member.name == unicodedata.normalize("NFC", name)
    for spelling in spellings(name):
        client.logout()
        assert "already has that name" in sign_up(client, spelling).text
        sign_in(client, spelling)
        assert who_is(client) == member


def test_the_database_itself_keeps_names_apart(db):
    make_user("Mama Nkechi")
    with pytest.raises(IntegrityError):
        make_user("mamankechi")


def test_tone_marks_make_a_different_name():
    assert names.key("Ọlá") != names.key("Ọ̀la") != names.key("Ola")


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        *((f"Ada{char}", "invisible") for char in "\u200b\u200d\u202e\u2066\u00ad\u3164\ufe0f\x1b"),
        ("A", "2 to 30"),
        ("A" * 31, "2 to 30"),
        pytest.param("a" + "\u0301\u0323" * 100_000, "2 to 30", id="a flood of accents"),
        ("<b>Ada</b>", "letters, numbers"),
        ("Ada (guest)", "letters, numbers"),
        ("Ada\u2800", "letters, numbers"),
        ("1234", "one letter"),
        ("\u0301Ada", "accent"),
        ("Ax" + "\u0301" * 6, "accent"),
        ("M\u0430dam Titi", "two alphabets"),
        ("Madam Titi", "the house"),
        ("  madamTITI", "the house"),
        ("Mádám-Títí.", "the house"),
        ("Ｂaba Ludo", "the house"),
        ("a former player", "the house"),
        ("Baba Lud0", "the house"),
        ("Madarn Titi", "the house"),
        *((name, "staff") for name in ("Admin", "ADM1N", "Adrnin 2", "Lounge-Staff", "The H0use")),
        ("Guest 1234", "no name yet"),
    ],
)
def test_a_refused_name_gets_its_reason(db, client, name, reason):
    for answer in sign_up(client, name), client.post("/accounts/name/", {"name": name}):
        assert reason in str(answer.context["form"].errors)
    assert who_is(client) is None


@pytest.mark.parametrize(
    ("member", "double"),
    [
        *(("Bola", name) for name in ("BoIa", "B0la", "Bo1a", "B0 LA", "Bolɑ")),
        *(("Bola", name) for name in ("Bola.", "_bola_", "B.O.L.A", "Bo-Ia", "Bola\u02bb")),
        ("Bola.", "Bola"),
        ("BOLA", "BoIa"),
        ("Chioma", "Ch1oma"),
        ("Bilal", "B1LaI"),
        ("Sa'adu", "Saadu"),
        ("Ɗanjuma", "'Danjuma"),
        ("Ɗanjuma", "ɗanjuma."),
        ("Ọlá", "O\u0329lá."),
        ("Emeka", "Erneka"),
        ("Ifeoma", "lfeoma"),
        ("Ọlá", "Ọ1á"),
        pytest.param("Coco", "Сосо", id="all in Cyrillic"),
    ],
)
def test_a_name_that_passes_for_a_members_is_refused(db, client, member, double):
    make_user(member)
    for answer in sign_up(client, double), client.post("/accounts/name/", {"name": double}):
        assert "looks too like" in str(answer.context["form"].errors)


def test_marks_dots_and_hooks_tell_people_apart(db):
    told_apart = ["Ola", "Ọla", "Ọlá", "Ọlà", "Ọ̀la", "Olā", "Sade", "Ṣade", "Danjuma", "Ɗanjuma"]
    names_given = [*told_apart, "Chioma", "Chịọma", "Badmin", "Theo", "Stafford"]
    assert [make_user(check_free(name, None)).name for name in names_given] == names_given


@pytest.mark.parametrize("pair", ["Lia Ila", "LIA ILA", "Ali All", "Dami Daml", "Lola Iola"])
def test_an_i_and_an_l_that_look_different_tell_people_apart(db, pair):
    one, other = pair.split()
    make_user(one)
    assert check_free(other, None) == other
    assert not names.are_alike(one, other)


def test_a_name_may_have_a_joiner_that_its_script_needs(db, client):
    sign_up(client, "علی\u200cرضا")
    assert User.objects.named("علیرضا").get().name == "علی\u200cرضا"


def test_members_who_already_look_alike_keep_their_names(db, client):
    members = [make_user(name, password=PASSWORD) for name in ("Bola", "BoIa", "Admin")]
    for member in members:
        client.logout()
        sign_in(client, member.name)
        assert who_is(client) == member
    assert check_free("BOLA", members[0])


def migrate(name, step):
    getattr(import_module(f"accounts.migrations.{name}"), step)(apps, connection.schema_editor())


def test_the_migrations_read_stored_names_as_saving_does(db):
    make_user("Chịọma"), make_user(is_guest=True, nickname="Ɗan"), make_user(is_guest=True)
    forms = User.objects.order_by("pk").values_list("name_skeleton", "name_outline")
    saved = list(forms)
    User.objects.update(name_skeleton="", name_outline="")
    migrate("0003_look_alike_names", "fill")
    migrate("0011_name_forms", "refill")
    assert list(forms.all()) == saved


@pytest.mark.parametrize(
    ("name", "skeleton", "outline"),
    [("Mr. Ila", "rnr.lla", "mrila"), ("O\u0329la", "o\u0329la", "ola"), ("Ɗan", "'dan", "dan")],
)
def test_a_released_migration_stores_what_it_always_did(name, skeleton, outline):
    assert (names.skeleton(name), names.outline(name)) == (skeleton, outline)


def test_members_whose_spellings_became_one_name_all_keep_their_accounts(db, client):
    spellings = ["O\u0329la", "Ọla", "O\u0329ṣo", "Ọs\u0329o", "S\u0329ade"]
    members = [make_user(password=PASSWORD) for _ in spellings]
    for member, name in zip(members, spellings, strict=True):
        User.objects.filter(pk=member.pk).update(username=name, name_key=name.lower())
    migrate("0011_name_forms", "refill")
    for member, name in [*zip(members, spellings, strict=True), (members[-1], "Ṣade")]:
        User.objects.get(pk=member.pk).save()
        client.logout()
        sign_in(client, name.upper())
        assert who_is(client) == member

    renamed = User.objects.get(pk=members[0].pk)
    renamed.username = "Another"
    renamed.save()
    assert [User.objects.named(name).get() for name in spellings] == members


def test_a_renamed_house_player_keeps_both_names(db):
    was = list(HousePlayer.objects.values_list("name", flat=True))
    HousePlayer.objects.filter(name=was[0]).update(name="Iya Basira")
    for name in [*was, "iya basira"]:
        with pytest.raises(ValidationError, match="the house"):
            names.validate_unreserved(name)


@given(st.text(st.characters(categories=["L", "M", "N", "Zs"]), max_size=12))
def test_a_stored_name_signs_in_as_it_was_typed(typed):
    assert names.key(names.tidy(typed)) == names.key(typed)
    assert names.key(unicodedata.normalize("NFD", typed)) == names.key(typed)
