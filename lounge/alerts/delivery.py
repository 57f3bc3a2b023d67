"""From a notice to each of its person's devices, through the outbox.

A row there names only the notice. Whether it is still wanted, and its words, are worked out as it
goes, so a notice that has been read, replaced or withdrawn sends nothing.
"""

from datetime import timedelta

from django.utils import timezone, translation

from accounts import languages
from accounts.models import Notice, User
from lounge.alerts import push, quiet_hours
from lounge.alerts.events import Alert, alert_for
from lounge.alerts.models import Kind, Subscription, TurnedOff
from lounge.hall import blocks
from lounge.lib.brand.models import Brand
from lounge.lib.outbox import sending

# Long enough for a page that polls to show the notice and say so.
TIME_TO_BE_SEEN = timedelta(seconds=6)
LONGEST_KEPT = timedelta(days=1)


def queue(notices: list[Notice]) -> None:
    """For one event, told to any number of people."""
    notice_of = {notice.user_id: notice.pk for notice in notices}
    devices = Subscription.objects.of(*notice_of).values_list("pk", "device__user")
    if wanted := [(notice_of[user_id], pk) for pk, user_id in devices]:
        OUTGOING.add_all({f"{notice}:{subscription}": {} for notice, subscription in wanted})
        Notice.objects.filter(pk__in=[notice for notice, _ in wanted]).update(alerting=True)


def can_reach(user: User, kind: Kind) -> bool:
    """Whether an alert of this kind would go now. It ignores blocks, so as to give none away."""
    devices = Subscription.objects.of(user.pk)
    return not quiet_hours.are_now(user) and devices.exists() and _wants(user, [kind])


def _send(key: str) -> None:
    notice_id, subscription_id = key.split(":")
    unseen = Notice.objects.unread().filter(alerting=True).select_related("user", "who")
    notice = unseen.filter(pk=notice_id).first()
    if not (notice and notice.event):
        return
    user, alert = notice.user, alert_for(notice.event)
    subscription = Subscription.objects.of(user.pk).filter(pk=subscription_id).first()
    if not (subscription and _wants(user, alert.switches)):
        return
    if notice.who_id and blocks.has_blocked(user.pk, notice.who_id):
        return
    until = min(filter(None, [alert.until, notice.expires_at, notice.at + LONGEST_KEPT]))
    if not alert.any_hour:
        if quiet_hours.are_now(user):
            raise sending.NotYetError(quiet_hours.next_end(user))
        # A phone that is off now must not be woken by it tonight.
        until = min(until, quiet_hours.next_beginning(user))
    if (lasts := until - timezone.now()) > timedelta():
        push.send(subscription, _message(notice, alert), lasts)


def _wants(user: User, switches: list[str]) -> bool:
    return not TurnedOff.objects.filter(user=user, switch__in=switches).exists()


def _message(notice: Notice, alert: Alert) -> dict[str, str]:
    """What the service worker shows."""
    with languages.in_language_of(notice.user):
        return {
            "title": Brand.current.name,
            "body": notice.text,
            "lang": translation.get_language(),
            "icon": Brand.current.small_icon,
            "tag": alert.tag,
            "data": alert.address,
        }


OUTGOING = sending.Kind("alert", _send, LONGEST_KEPT * 2, at_once=8, delay=TIME_TO_BE_SEEN)
