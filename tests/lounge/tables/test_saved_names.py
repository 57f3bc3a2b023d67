from importlib import import_module

from django.apps import apps
from django.db import connection

from lounge.tables.models import SavedRules
from tests.support.members import client_of
from tests.support.rules import submit, words
from tests.support.tables import make_user, waiting_table


def test_a_saved_sets_name_is_cleaned(lounge_db):
    host = make_user()
    page = f"{waiting_table(host).get_absolute_url()}rules/"

    def save_as(name):
        return submit(client_of(host), page, "form:has([name=save_as])", save_as=name)

    assert "can be seen" in words(save_as("\u202e"), ".errorlist")
    save_as("Ou\u202ers\x07  ❤\ufe0f\u200d🔥")
    assert SavedRules.objects.get().name == "Ours ❤\ufe0f\u200d🔥"


def test_stored_names_are_cleaned_and_no_set_is_lost(db):
    owner = make_user()
    for name in "Ou\u202ers", "Ours", "Ours\x07", "\u200b":
        SavedRules.objects.create(owner=owner, name=name, settings={})
    migration = import_module("lounge.tables.migrations.0013_clean_saved_names")
    migration.clean_names(apps, connection.schema_editor())
    stored = SavedRules.objects.order_by("pk").values_list("name", flat=True)
    assert list(stored) == ["Ours 2", "Ours", "Ours 3", "My rules"]
