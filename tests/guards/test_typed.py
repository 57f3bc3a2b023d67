"""Every list and form of the admin, however many are added, takes care over what is typed."""

import pytest
from django import forms
from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.urls import reverse

from accounts.forms import NameField
from lounge.lib import fields
from tests.support.rules import soup, words
from tests.support.tables import make_user

EXTREMES = ["0001-01-01", "9999-12-31 23:59-12:00", "9" * 40, "(", ""]
UNOFFERED = ["id__in", "name__regex", "username__regex", "last_login__year"]
DJANGOS_OWN = (forms.CharField, forms.DateTimeField, forms.SplitDateTimeField, forms.DurationField)


@pytest.fixture
def root(lounge_db, client):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    return client


def listings():
    for model, model_admin in admin.site._registry.items():
        yield (
            model_admin,
            reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist"),
        )


@pytest.mark.filterwarnings("ignore:DateTimeField .* received a naive datetime")
def test_no_filter_breaks_a_list(root):
    for model_admin, path in listings():
        for lookup in [*model_admin.lookups, "groups__id__exact", *UNOFFERED]:
            for value in EXTREMES if lookup not in UNOFFERED else ["("]:
                assert root.get(path, {lookup: value}).status_code < 500, (path, lookup, value)


def test_every_filter_on_offer_works(root):
    for _, path in listings():
        for link in soup(root.get(path)).select("#changelist-filter a[href*='=']"):
            answer = root.get(path + link["href"])
            assert isinstance(answer.context["cl"], ChangeList), (path, link["href"])
            assert answer.status_code == 200


def test_a_filter_that_makes_no_sense_is_said_to(root):
    page = root.get("/admin/accounts/user/?date_joined__gte=never", follow=True)
    assert "makes no sense" in words(page, ".messagelist")


def test_no_form_takes_text_or_a_time_as_it_comes(root):
    request = root.get("/admin/").wsgi_request
    ours = (fields.LineField, fields.MomentField, fields.LengthField, NameField)
    strict = (forms.SlugField, forms.EmailField)
    raw = [
        (path, name)
        for model_admin, path in listings()
        if model_admin.has_change_permission(request)
        for name, field in model_admin.get_form(request, first(model_admin)).base_fields.items()
        if isinstance(field, DJANGOS_OWN) and not isinstance(field, ours + strict)
    ]
    assert raw == []


def first(model_admin):
    return model_admin.model._default_manager.first()
