from datetime import timedelta

from django.contrib.admin.models import LogEntry
from django.utils import timezone

from lounge.champions.models import Win
from lounge.desk.models import Announcement, DeletedAccount, Note, Operator, Report
from lounge.lib.brand.models import Brand, Picture
from tests.guards.tries import ANYONE, MARKUP, NOBODY, READ, SIGNED_IN, Try, every

STAFF = {"staff"}


def arrange(world):
    Operator.objects.update(name=MARKUP, phone=MARKUP, about=MARKUP)
    Brand.objects.create(pk=1, own_name=MARKUP, welcome=MARKUP, accent="#e8a33d", logo_digest="1")
    Picture.objects.create(name="preview.jpg", data=b"")
    Brand.reload()
    # Long over, so that the first frame on every socket is the page's own.
    long_ago = timezone.now() - timedelta(days=30)
    Announcement.objects.create(text=MARKUP, starts_at=long_ago, ends_at=long_ago)
    Note.objects.create(player=world.caller, author=world.users["staff"], text=MARKUP)
    DeletedAccount.objects.create(was_guest=True)
    Report.objects.create(
        reporter=world.host,
        player=world.caller,
        name_then=MARKUP,
        reason="name",
        game=world.finished,
    )


def a_win(world):
    # True marks a field that takes any text.
    return {"win": [win.pk for win in Win.objects.all()], "reason": True}


def the_night(world):
    return {"code": world.night.code}


TRIES = [
    Try("desk:about", ANYONE),
    Try("desk:privacy", ANYONE),
    # It leads back to the page, and sets nothing but a cookie.
    Try("desk:dismiss", NOBODY),
    Try("desk:report", SIGNED_IN - {"player"}),
    Try("desk:report", SIGNED_IN - {"player"}, every(Report), {"reason": "stalling"}, "playing"),
    Try("desk:report_night", SIGNED_IN - {"host"}, arguments=the_night),
    Try(
        "desk:report_night",
        SIGNED_IN - {"host"},
        every(Report),
        {"reason": "night"},
        arguments=the_night,
    ),
    Try("desk:champions", STAFF),
    Try("desk:farming", STAFF),
    Try("desk:farming", STAFF, every(LogEntry), a_win),
    Try("desk:brand", STAFF),
    Try("desk:brand", STAFF, every(Brand), {"name": True, "welcome": True, "accent": "coral"}),
    Try("logo", ANYONE, arguments=lambda world: {"name": "preview.jpg"}),
    Try("accent", ANYONE),
    # Only a superuser has the one, and only the operator has the other's token.
    Try("backup", NOBODY),
    Try("desk:first_staff", NOBODY, arguments=lambda world: {"token": "guess"}),
]

STAFF_PAGES = {
    "desk_announcement": READ | {"add"},
    "desk_deletedaccount": READ,
    "desk_operator": READ,
    "desk_report": READ,
}
