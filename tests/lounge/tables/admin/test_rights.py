import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.auth.models import Group, Permission
from django.urls import reverse

from lounge.tables.models import Game, HousePlayer, Move, RulePreset, Table
from tests.support.rules import soup
from tests.support.tables import dealt_table, make_user, play_out, state_of

MODELS = [RulePreset, Table, Game, Move, HousePlayer]


@pytest.fixture
def table(db):
    """A game a few moves in."""
    table = dealt_table(make_user(), make_user())
    play_out(table, until=lambda game: len(game.round.pile) > 2)
    return table


@pytest.fixture
def owner(db, client):
    client.force_login(make_user(is_staff=True, is_superuser=True))
    return client


def page(model, view, *args):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{view}", args=args)


def test_the_group_has_just_the_listed_rights(db):
    granted = Group.objects.get(name="Lounge staff").permissions
    listed = {
        (app.label, codename)
        for app in apps.get_app_configs()
        for codename in getattr(app, "staff_rights", ())
    }
    assert set(granted.values_list("content_type__app_label", "codename")) == listed
    assert not [right for right in listed if right[0] == "auth" or "delete_" in right[1]]


def test_staff_cannot_reach_groups_and_players_cannot_reach_admin(staff):
    assert staff.get("/admin/auth/group/").status_code == 403
    staff.force_login(make_user())
    assert staff.get("/admin/tables/table/").url.startswith("/admin/login/")


def test_somebody_who_may_only_look_can_open_every_page(client, table):
    looker = make_user(is_staff=True)
    looker.user_permissions.set(Permission.objects.filter(codename__startswith="view_"))
    client.force_login(looker)
    for model in MODELS:
        assert client.get(page(model, "change", model.objects.first().pk)).status_code == 200
    client.post(
        page(Table, "changelist"), {"action": "close", "_selected_action": table.pk, "sure": 1}
    )
    assert Table.objects.get(pk=table.pk).closed_at is None


def test_not_even_a_superuser_deletes_or_rewrites_history(owner, table):
    for model in MODELS:
        assert owner.post(page(model, "delete", model.objects.last().pk)).status_code == 403
    for model in Game, Move:
        assert owner.post(page(model, "change", model.objects.last().pk)).status_code == 403
        assert owner.get(page(model, "add")).status_code == 403


def test_no_page_shows_a_secret_or_a_hand(owner, table):
    round = state_of(table).game.round
    hidden = {str(card) for hand in round.hands for card in hand if card.shape}
    rows = [table, table.game, table.game.moves.last(), Table.objects.first()]
    paths = [page(type(row), view, row.pk) for row in rows for view in ("change", "history")]
    for path in [*paths, *(page(model, "changelist") for model in admin.site._registry)]:
        response = owner.get(path)
        assert response.status_code == 200, path
        for secret in table.game.secret, *Table.objects.values_list("next_secret", flat=True):
            assert secret not in response.text, path
        assert not hidden & set(soup(response).get_text(" ").split()), path


def test_no_list_answers_a_question_about_a_secret(owner, table):
    """This goes through every app's admin, since any of them may lead to a game."""
    refused = owner.get(page(Game, "changelist"), {"secret__startswith": table.game.secret[0]})
    assert refused.status_code == 400
    asked, request = 0, refused.wsgi_request
    for model, listing in admin.site._registry.items():
        path = page(model, "changelist")
        for lookup in ways_to_a_secret(model):
            asked += 1
            assert not listing.lookup_allowed(f"{lookup}__gte", "8", request), (path, lookup)
        assert not [name for name in listing.search_fields if "secret" in name], path
    assert asked > 5
    by_secret = page(Game, "change", table.game.secret)
    assert owner.get(by_secret, {"_to_field": "secret"}).status_code == 400


def ways_to_a_secret(model, hops=2):
    for field in model._meta.get_fields():
        if "secret" in field.name:
            yield field.name
        elif field.is_relation and hops:
            yield from (
                f"{field.name}__{rest}" for rest in ways_to_a_secret(field.related_model, hops - 1)
            )
