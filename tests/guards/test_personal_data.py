"""Every field that points at a user, in any app: downloaded, erased, and merged from a guest."""

import json
from importlib import import_module
from pathlib import Path

import pytest
from django.apps import apps

from accounts.models import User
from tests.support import database
from tests.support.members import PASSWORD, client_of, make_member, quick_hashing
from tests.support.personal import EXAMPLES
from tests.support.results import sign_in_as_member
from tests.support.tables import make_user

ROOT = Path(__file__).parents[2]
for path in sorted(ROOT.glob("tests/**/personal_data.py")):
    import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))

FIELDS = {
    f"{model._meta.label}.{field.name}": field
    for model in apps.get_models(include_auto_created=True)
    for field in model._meta.local_fields
    if field.related_model is User
}


def rows_of(field, user):
    return field.model._base_manager.filter(**{field.name: user.pk})


def download(client):
    return json.loads(client.get("/accounts/download/").getvalue())


def arranged(label, user):
    EXAMPLES[label].arrange(user)
    assert rows_of(FIELDS[label], user).exists(), "The example stored no such row"
    return user


def is_downloaded(label):
    """Whether the download changes when the rows are made somebody else's."""
    field, user = FIELDS[label], arranged(label, make_user())
    client = client_of(user)
    before = download(client)
    assert download(client) == before, "The download differs from one moment to the next"
    # Not saved in the usual way, which would give them rows of their own.
    [other] = User.objects.bulk_create([User(username="Somebody else", name_key="somebodyelse")])
    rows_of(field, user).update(**{field.name: other})
    return download(client) != before


def is_merged(label):
    field, guest, member = FIELDS[label], arranged(label, make_user(is_guest=True)), make_user()
    before = rows_of(field, member).count()
    sign_in_as_member(guest, member)
    return rows_of(field, member).count() > before


def left_after_erasure(label):
    """The tables that still hold the person's id in that field, or their name or email anywhere."""
    user = arranged(label, make_member("Folasade Erased", email="folasade@whot.example"))
    client_of(user).post("/accounts/delete/", {"old_password": PASSWORD})
    left = [table for table, rows in database.rows().items() if "folasade" in str(rows).lower()]
    return left + [label] * rows_of(FIELDS[label], user).count()


@pytest.mark.parametrize("label", FIELDS)
def test_what_points_at_a_person_is_downloaded_merged_and_erased(lounge_db, settings, label):
    assert label in EXAMPLES, "Give it an @example in personal_data.py, beside its app's tests"
    quick_hashing(settings)
    example, empty = EXAMPLES[label], database.rows()
    assert is_downloaded(label) == (not example.withheld), "See the app's export.data_for"
    database.restore(empty)
    assert left_after_erasure(label) == []
    database.restore(empty)
    assert example.not_merged or is_merged(label), "See the app's receiver of guest_merged"


def test_the_privacy_page_covers_every_model():
    words = (ROOT / "templates/desk/privacy.html").read_text().split()
    assert {label.rpartition(".")[0] for label in FIELDS} - set(words) == set()


def test_every_example_is_of_a_field_that_exists():
    assert set(EXAMPLES) <= set(FIELDS)
