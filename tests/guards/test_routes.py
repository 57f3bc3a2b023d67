"""Every route and socket, tried by every kind of visitor against the table in routes.py."""

import json
import re
from contextlib import suppress

from django.contrib import admin
from django.test import RequestFactory
from django.urls import reverse
from websockets.exceptions import ConnectionClosed

from lounge.realtime.regions import NOTHING_NEW
from lounge.tables.models import Move
from tests.guards.lines import is_refused
from tests.guards.routes import SOCKETS, STAFF_PAGES, TRIES
from tests.guards.tries import MARKUP, ROLES, patterns_by_name, routes
from tests.support.database import rows
from tests.support.visitors import Visitor

INLINE_CODE = re.compile(
    r"<script(?![^>]*(src=|type=\"application/json))|<style|<[^>]* (on\w+|style)=\""
)
# What a refused request may still leave behind: a session, a new guest, a member's own apartment.
HARMLESS = {
    "django_session",
    "accounts_device",
    "accounts_user",
    "home_apartment",
    "home_ledgerentry",
}


def assert_gives_nothing_away(text, world, role, in_play):
    assert MARKUP[2:] not in text
    if in_play:
        assert world.secret not in text
        seat = {"host": 0, "player": 1}.get(role)
        view = world.state.game.view(seat)
        if 'data-socket="/ws/t/' in text or text.startswith('<div id="layout"'):
            shown = set(re.findall(r'data-card="([^"]+)"', text))
            assert shown <= set(map(str, [view.call_card, *view.hand]))


def assert_is_safe(response, world, role, in_play=False):
    assert response.status_code < 500
    policy = response.get("Content-Security-Policy", "")
    assert "default-src 'self'" in policy or (response.status_code == 302 and not response.content)
    # Python in the browser is compiled as it is imported.
    assert "unsafe" not in policy or response.resolver_match.view_name == "offline_play:worker"
    if response.get("Content-Type", "").startswith("text/html"):
        assert not INLINE_CODE.search(response.text)
        assert_gives_nothing_away(response.text, world, role, in_play)
    elif in_play:
        assert world.secret.encode() not in response.getvalue()


def works(attempt, world, role):
    client = world.go_to(attempt.stage, role)
    before, everything = (attempt.changes(world), rows()) if attempt.changes else (None, None)
    headers = {"HX-Request": "true"} if attempt.fields and not attempt.changes else {}
    send = getattr(client, attempt.method)
    response = send(attempt.address(world), attempt.sent(world), headers=headers)
    assert_is_safe(response, world, role, in_play=attempt.stage == "playing")
    if not attempt.changes:
        return response.status_code == (200 if attempt.method == "get" else 204)
    if attempt.changes(world) != before:
        return True
    touched = {table for table, now in rows().items() if now != everything[table]}
    if attempt.route == "home:invite":
        touched.discard("hall_request")  # To their own place.
    # Asking to sit, or to cut, keeps a table from closing as idle.
    assert touched <= HARMLESS | {"tables_table"}
    return False


def test_no_route_is_missing_from_the_table():
    named = {name for name, _ in routes() if not name.startswith("admin:")}
    assert named == {attempt.route for attempt in TRIES}
    models = {f"{model._meta.app_label}_{model._meta.model_name}" for model in admin.site._registry}
    assert models == STAFF_PAGES.keys()
    views = {name: one.callback for name, one in patterns_by_name()}
    assert {name for name, view in views.items() if hasattr(view, "new_socket")} == SOCKETS.keys()


def test_each_route_works_for_those_it_should_and_nobody_else(world):
    surprises = []
    for attempt in TRIES:
        for role in ROLES:
            try:
                assert works(attempt, world, role) == (role in attempt.works_for)
            except AssertionError as error:
                surprises.append(f"{attempt.method} {attempt.route} as {role}: {error}")
    assert not surprises, "\n".join(line[:300] for line in surprises)


def test_a_get_changes_nothing_and_a_post_needs_its_token(world):
    for attempt in (attempt for attempt in TRIES if attempt.method == "post"):
        role = min(attempt.works_for, default="host")
        client = world.go_to(attempt.stage, role)
        before, address = attempt.changes and attempt.changes(world), attempt.address(world)
        client.get(address, attempt.sent(world))
        client.handler.enforce_csrf_checks = True
        assert client.post(address, attempt.sent(world)).status_code == 403, attempt.route
        client.handler.enforce_csrf_checks = False
        assert (attempt.changes and attempt.changes(world)) == before, attempt.route


def newest_listed(model, world):
    request = RequestFactory().get("/admin/")
    request.user = world.users["staff"]
    return admin.site.get_model_admin(model).get_queryset(request).latest("pk")


def test_the_admin_is_for_staff_and_shows_them_no_live_secret(world):
    doors = [
        re.sub(r"<[^>]+>", "1", str(pattern))
        for name, pattern in routes()
        if name.startswith("admin:") and "(" not in str(pattern) and name != "admin:login"
    ]
    models = {f"{one._meta.app_label}_{one._meta.model_name}": one for one in admin.site._registry}
    pages = {}
    world.go_to("away")
    for name, model in models.items():
        for page in ("changelist", "add", "change", "history", "delete"):
            arguments = [] if page in ("changelist", "add") else [newest_listed(model, world).pk]
            pages[name, page] = reverse(f"admin:{name}_{page}", args=arguments)
    addresses = {*pages.values(), *(f"/admin/{door}" for door in doors)} - {"/admin/logout/"}

    for role in set(ROLES) - {"staff"}:
        client = world.go_to("away", role)
        for address in addresses:
            assert client.get(address).url.startswith("/admin/login/"), (role, address)
    client, opened = world.go_to("away", "staff"), {name: set() for name in models}
    for (name, page), address in pages.items():
        response = client.get(address)
        assert_is_safe(response, world, "staff", in_play=True)
        if response.status_code == 200:
            opened[name].add(page)
    assert opened == STAFF_PAGES
    password = reverse("admin:auth_user_password_change", args=[world.host.pk])
    assert client.get(password).status_code == 403


def test_each_socket_admits_and_obeys_those_it_should(world, serve):
    world.go_to("playing")
    # At this pace the house never gets as far as moving.
    server = serve(WHOT_HOUSE_PACE=100)
    move = json.dumps({"move": "market", "step": world.state.step})
    moves = Move.objects.filter(game__table=world.table, move="market")
    for role in sorted(ROLES, key="player".__eq__):
        visitor = Visitor(server)
        visitor.http.cookies.update(world.cookies(role))
        world.set_door_for(role)
        for address, admitted, obeyed in reversed(SOCKETS.values()):
            path, heard = address.format(**world.arguments()), [""]
            if not is_refused(visitor, path):
                with suppress(ConnectionClosed), visitor.connect(path) as connection:
                    heard.append(connection.recv(60))
                    connection.send(move)
                    while not ('id="notice"' in heard[-1] or moves.exists()):
                        heard.append(connection.recv(60))
            assert (heard[1:2] not in ([], [NOTHING_NEW])) == (role in admitted), (role, path)
            assert moves.exists() == (role in obeyed), (role, path)
            for frame in heard:
                assert_gives_nothing_away(frame, world, role, in_play=True)
    assert "Traceback" not in server.log
