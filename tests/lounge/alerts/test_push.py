"""Talking to a push service, and the addresses that may pass for one."""

from contextvars import copy_context
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from lounge.alerts import push
from lounge.alerts.models import Subscription, TurnedOff
from lounge.config import settings as shipped
from lounge.hall import challenges
from lounge.lib import queues
from lounge.lib.outbox.models import Outgoing
from tests.support.members import client_of
from tests.support.nights import make_night
from tests.support.outbox import come_due, send_all
from tests.support.push import zone_where_it_is
from tests.support.services import free_port, wait_until
from tests.support.tables import make_user
from tests.support.visitors import Visitor, play_to_the_end


def challenge(service, people=1):
    for _ in range(people):
        user = make_user(time_zone=zone_where_it_is(12))
        service.turn_on(user)
        challenges.send(make_user(), user)
    come_due()


@pytest.mark.parametrize(
    ("status", "delivered", "subscribed"),
    [(503, 1, 1), (429, 1, 1), (403, 0, 1), (307, 0, 1), (410, 0, 0), (404, 0, 0)],
)
def test_each_refusal_is_tried_again_given_up_or_ends_the_subscription(
    service, caplog, status, delivered, subscribed
):
    service.answers.append(status)
    challenge(service)
    send_all()
    come_due()
    send_all()
    assert (len(service.pushes), Subscription.objects.count()) == (delivered, subscribed)
    assert len(service.asked) == 1 + delivered
    assert not Outgoing.objects.exists()
    assert service.asked[0] not in caplog.text


def test_a_service_that_hangs_is_left_alone_and_nothing_is_lost(service, monkeypatch, caplog):
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 0.1)
    monkeypatch.setattr(push, "NO_ANSWER", push.RateLimit("no-answer", 2, 10**9))
    challenge(service, 4)
    service.awake.clear()
    send_all()
    assert caplog.text.count("is not answering") == 2
    assert "/push/" not in caplog.text
    service.awake.set()
    push.NO_ANSWER.forget(service.host)
    monkeypatch.setattr(push, "TIMEOUT_SECONDS", 30)
    come_due()
    send_all()
    assert len({one.endpoint for one in service.pushes}) == 4


def test_serve_sends_what_was_left_and_plays_on_while_the_service_hangs(service, serve):
    challenge(service, 2)
    service.awake.clear()
    server = serve(WHOT_PUSH_SERVICES=service.host)
    wait_until(lambda: service.asked)
    player = Visitor(server)
    play_to_the_end(player.watch(player.open("/play/", seats=2)))
    assert not service.pushes
    service.awake.set()
    wait_until(lambda: "will be tried again" in server.log)

    def is_empty():
        # One that is due later than this has been taken, and is on its way.
        now = timezone.now()
        Outgoing.objects.filter(due_at__lt=now + timedelta(minutes=2)).update(due_at=now)
        return not Outgoing.objects.exists()

    wait_until(is_empty)
    assert len(service.pushes) == len({one.endpoint for one in service.pushes}) == 2


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/a", True),
        ("https://web.push.apple.com/a", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2b", True),
        ("http://fcm.googleapis.com/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example/a", False),
        ("https://fcm.googleapis.com@whot.example/a", False),
        ("https://whot.example\\@fcm.googleapis.com/a", False),
        ("https://whot.example#.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://127.0.0.1/a", False),
    ],
)
def test_only_the_push_services_hosts_are_taken(settings, endpoint, allowed):
    settings.WHOT_PUSH_SERVICES = shipped.USUAL_PUSH_SERVICES.split()
    assert bool(push.service_of(endpoint)) is allowed


@pytest.mark.parametrize(
    "wrong",
    [{"endpoint": "https://whot.example/a"}, {"p256dh": "BA" * 43}, {"auth": "é"}, {"auth": ""}],
)
def test_a_bad_subscription_is_refused(service, wrong):
    answer = client_of(make_user()).post("/alerts/on/", service.subscribe("") | wrong)
    assert (answer.status_code, Subscription.objects.count()) == (409, 0)


def test_an_endpoint_belongs_to_whoever_gave_it_last_and_turns_its_kind_on(service):
    first, second, fields = make_user(), make_user(), service.subscribe("") | {"kind": "night"}
    TurnedOff.objects.create(user=second, switch="night")
    for client in [client_of(first)] + [client_of(second)] * 2:
        assert client.post("/alerts/on/", fields).status_code == 204
    assert Subscription.objects.get().device.user == second
    assert not TurnedOff.objects.exists()


def test_the_page_that_tries_the_service_lets_other_pages_go_first(service, rf):
    context, waits = copy_context(), []
    context.run(queues.on_long_wait.set, lambda: waits.append("long"))
    answers = [context.run(push.is_available, rf.get("/", secure=True)) for _ in range(2)]
    assert (answers, waits) == ([True, True], ["long"])


@pytest.mark.parametrize("lacking", [None, "https", "internet", "services", "account"])
def test_alerts_are_offered_only_where_they_can_work(service, settings, lacking):
    if lacking in ("internet", "services"):
        settings.WHOT_PUSH_SERVICES = [f"127.0.0.1:{free_port()}"] * (lacking == "internet")
    user, tomorrow = make_user(), (timezone.now() + timedelta(days=1)).isoformat()
    client = Client() if lacking == "account" else client_of(user)
    page = client.get(
        make_night(user, starts=tomorrow).get_absolute_url(), secure=lacking != "https"
    )
    assert (push.public_key() in page.text) is (lacking is None)
