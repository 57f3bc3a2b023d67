"""Nonsense in every field, address and frame: no 500, no change, and nobody else notices."""

import json
from urllib.parse import quote

from django.contrib import admin
from django.urls import reverse
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from lounge.tables.models import Move
from tests.guards.lines import answers_a_ping, until_heard
from tests.guards.routes import SOCKETS, TRIES
from tests.support.database import rows
from tests.support.visitors import Visitor

HUGE = "9" * 40
NESTED = "[" * 2000
CLASSICS = ["a\0b", HUGE]

# No field of ours has a use for any of these.
nonsense = st.one_of(
    st.builds("{}\0{}".format, st.text(max_size=5), st.text(max_size=5)),
    st.integers(min_value=2**63).map(str),
    st.integers(max_value=-(2**31)).map(str),
    st.sampled_from(["1e+999", "+nan", "-0.5", "²", "\u202e1", "%00", "{}", NESTED]),
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=20) | nonsense,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=5,
)
frames = st.one_of(
    st.binary(max_size=50),
    st.text(max_size=50),
    st.lists(values, max_size=2).map(json.dumps),
    st.fixed_dictionaries({"move": values, "step": values}).map(json.dumps),
    st.fixed_dictionaries({"move": st.just("market"), "step": nonsense | st.floats()}).map(
        json.dumps
    ),
).filter(lambda frame: len(frame) < 4000 and frame != "{}")

# Fields that are passed over when they make no sense, and so do not stop the rest of a form.
OPTIONAL = ("next", "page", "code", "name", "from", "saved", "shown", "leave", "ticket", "cut")
BOOKKEEPING = {"django_session", "tables_table", "home_apartment"}


def examples(count):
    return settings(max_examples=count, suppress_health_check=list(HealthCheck))


def post_nonsense(world, attempt, field, value):
    client = world.go_to(attempt.stage, min(attempt.works_for, default="host"))
    before, watched = rows(), attempt.changes and attempt.changes(world)
    response = client.post(attempt.address(world), attempt.sent(world) | {field: value})
    assert response.status_code < 500, (attempt.route, field, value[:50])
    assert (attempt.changes and attempt.changes(world)) == watched, (attempt.route, field)
    changed = {table for table, now in rows().items() if now != before[table]}
    assert changed <= BOOKKEEPING, (attempt.route, field)


def test_a_form_with_nonsense_in_any_field_changes_nothing(world):
    fields = [
        (attempt, field)
        for attempt in TRIES
        for field, value in attempt.sent(world).items()
        # Any text ticks a box, and any number is a cut.
        if value is not True and field != "cut"
    ]
    for attempt, field in fields:
        for value in CLASSICS:
            post_nonsense(world, attempt, field, value)

    @examples(30)
    @given(st.sampled_from(range(len(fields))), nonsense)
    def anywhere(chosen, value):
        post_nonsense(world, *fields[chosen], value)

    anywhere()


def test_no_address_query_or_body_breaks_a_route(world):
    def ask(attempt, address, **request):
        client = world.go_to(attempt.stage, min(attempt.works_for, default="host"))
        response = getattr(client, attempt.method)(address, **request)
        assert response.status_code < 500, (attempt.route, address[:80], str(request)[:80])

    for attempt in TRIES:
        address = attempt.address(world)
        for value in CLASSICS:
            ask(attempt, address, data=attempt.sent(world) | dict.fromkeys(OPTIONAL, value))
        for step in address.strip("/").split("/")[1:]:
            if not step.isalpha() or step.isupper():
                ask(attempt, address.replace(step, HUGE), data=attempt.sent(world))

    kinds = ["application/x-www-form-urlencoded", "multipart/form-data; boundary=x", "text/xml"]

    @examples(30)
    @given(st.sampled_from(TRIES), nonsense, st.binary(max_size=80), st.sampled_from(kinds))
    def anything(attempt, value, body, kind):
        query = "&".join(f"{name}={quote(value)}" for name in OPTIONAL)
        request = {"data": body, "content_type": kind} if attempt.method == "post" else {}
        ask(attempt, f"{attempt.address(world)}?{query}", **request)

    anything()


def test_nor_the_admin(world):
    client = world.go_to("playing", "staff")
    for model in admin.site._registry:
        listing = reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_changelist")
        for value in map(quote, CLASSICS):
            for tail in (f"?q={value}", f"?p={value}&o={value}", f"{value}/change/"):
                assert client.get(listing + tail).status_code < 500, listing + tail


def test_a_malformed_frame_is_answered_to_its_sender_alone(world, serve):
    world.go_to("playing")
    server = serve(WHOT_HOUSE_PACE=100)
    player, host = Visitor(server, world.player), Visitor(server, world.host)
    paths = [address.format(**world.arguments()) for address, *_ in SOCKETS.values()]
    bystander = host.watch(world.table.code)

    @examples(15)
    @given(st.sampled_from(paths), st.lists(frames, min_size=1, max_size=20))
    @example(paths[0], [NESTED, '{"move":' * 400, "9" * 4000, '{"move": "\\ud800"}', "", b""])
    @example(paths[0], [json.dumps({"move": "market", "step": True}), '{"step": 1}'])
    def sent_on(path, chosen):
        with player.connect(path) as connection:
            for frame in chosen:
                connection.send(frame)
                until_heard(connection, 'id="notice"')
            assert answers_a_ping(connection)

    sent_on()
    assert not Move.objects.filter(game__table=world.table).exclude(by="table").exists()
    assert bystander.sync().step == world.state.step
    assert 'id="notice"' not in "".join(bystander.frames[1:])
    assert "Traceback" not in server.log
