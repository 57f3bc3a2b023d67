"""Invitations, match offers, knocks and nights' reminders become requests, with their notices."""

from datetime import datetime, timedelta
from typing import Any

from django.db import migrations

FIVE_MINUTES, SIX_MINUTES, HALF_A_DAY = (timedelta(minutes=count) for count in (5, 6, 12 * 60))


def add(apps: Any, kind: str, sent_at: datetime, lasts: timedelta, **fields: Any) -> Any:
    requests = apps.get_model("hall", "Request").objects
    return requests.create(kind=kind, sent_at=sent_at, expires_at=sent_at + lasts, **fields)


def notices(apps: Any) -> Any:
    return apps.get_model("accounts", "Notice").objects


def challenges(apps: Any, schema_editor: Any) -> None:
    for one in apps.get_model("hall", "Request").objects.all():
        read = notices(apps).filter(about=f"challenge:{one.pk}").exclude(read_at=None)
        one.declined_at = read.values_list("read_at", flat=True).last()
        one.details, one.expires_at = {"rated": one.rated}, one.sent_at + FIVE_MINUTES
        if one.closed:
            one.outcome = "accepted" if one.table_id else "withdrawn"
        one.save()


def invitations(apps: Any, schema_editor: Any) -> None:
    for one in apps.get_model("hall", "Invitation").objects.order_by("pk"):
        add(
            apps,
            "invitation",
            one.sent_at,
            FIVE_MINUTES,
            sender_id=one.sender_id,
            recipient_id=one.recipient_id,
            about=one.address,
            table_id=one.table_id,
            declined_at=one.sent_at if one.answer == "declined" else None,
            outcome="accepted" if one.answer == "accepted" else "",
        )


def match_offers(apps: Any, schema_editor: Any) -> None:
    for seeker in apps.get_model("hall", "Seeker").objects.exclude(asked_at=None):
        shown = notices(apps).filter(user=seeker.user_id, about="match", read_at=None).last()
        fields = {"recipient_id": seeker.user_id, "declined_at": None if shown else seeker.asked_at}
        offer = add(apps, "match_offer", seeker.asked_at, SIX_MINUTES, **fields)
        if shown:
            shown.kind, shown.about = "match-offered", f"match:{offer.pk}"
            shown.values = {"playing_the_house": "would end" in shown.values.get("text", "")}
            shown.save()


def knocks(apps: Any, schema_editor: Any) -> None:
    visits = apps.get_model("home", "Visit").objects.filter(standing__in=["knocking", "not-now"])
    by_visit = {}
    for visit in visits.select_related("apartment"):
        people = {"sender_id": visit.user_id, "recipient_id": visit.apartment.owner_id}
        declined_at = visit.since if visit.standing == "not-now" else None
        knock = add(apps, "knock", visit.since, HALF_A_DAY, declined_at=declined_at, **people)
        by_visit[f"knock:{visit.pk}"] = f"knock:{knock.pk}"
    visits.update(standing="walked-in")
    for notice in list(notices(apps).filter(kind="knock")):
        if notice.about in by_visit:
            notices(apps).filter(pk=notice.pk).update(about=by_visit[notice.about])
        else:
            notice.delete()


def night_reminders(apps: Any, schema_editor: Any) -> None:
    nights = apps.get_model("nights", "Night").objects
    for notice in list(notices(apps).filter(about__startswith="night-seat:")):
        if (night := nights.filter(pk=notice.about.partition(":")[2]).first()) is None:
            notice.delete()
            continue
        fields = {"recipient_id": notice.user_id, "declined_at": notice.read_at}
        reminder = add(apps, "night_reminder", notice.at, HALF_A_DAY, about=night.code, **fields)
        notice.kind, notice.about, notice.values = "night-waiting", f"night-seat:{reminder.pk}", {}
        notice.save()


class Migration(migrations.Migration):
    dependencies = [("hall", "0006_requests"), ("home", "0006_prizes"), ("nights", "0001_initial")]

    operations = [
        migrations.RunPython(convert)
        for convert in (challenges, invitations, match_offers, knocks, night_reminders)
    ]
