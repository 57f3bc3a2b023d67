"""Keeping the desk's records in step with accounts, and open pages with announcements."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from django.db.models import OuterRef, QuerySet
from django.db.models.signals import post_save, pre_delete
from django.dispatch import receiver

from accounts.models import User
from accounts.signals import commitments_wanted, guest_merged
from lounge.desk import announcements, erasing, log
from lounge.desk.models import Announcement, Note, Report
from lounge.nights.models import Night
from lounge.realtime import process, site_wide
from lounge.realtime.messages import Changed


@receiver(commitments_wanted)
def keep_open_reports(user: OuterRef, **_: Any) -> list[QuerySet[Any]]:
    undecided = Report.objects.filter(closed_at=None)
    return [undecided.filter(reporter=user), undecided.filter(player=user)]


@receiver(guest_merged)
def keep_record(guest: User, member: User, **_: Any) -> None:
    """Move the guest's reports and notes to the member. Reports between the two are deleted."""
    Report.objects.filter(reporter__in=[guest, member], player__in=[guest, member]).delete()
    Report.objects.filter(reporter=guest).update(reporter=member)
    Report.objects.filter(player=guest).update(player=member)
    Note.objects.filter(player=guest).update(player=member)
    log.about(guest).update(object_id=str(member.pk))


@receiver(pre_delete, sender=User)
def keep_decisions(instance: User, **_: Any) -> None:
    erasing.keep_decisions_about(instance)
    erasing.keep_decisions_by(instance)


@receiver(pre_delete, sender=User)
def unlist_nights(instance: User, **_: Any) -> None:
    """Unlist a deleted organiser's nights, since nobody could be reported for their names."""
    Night.objects.filter(organiser=instance, listed=True).update(listed=False)


@receiver(site_wide.regions_wanted)
def show_announcement(cookies: Mapping[str, str], **_: Any) -> list[str]:
    return [announcements.region_for(cookies)]


@receiver(post_save, sender=Announcement)
def tell_every_process(**_: Any) -> None:
    process.publish_on_commit(announcements.TOPIC, Changed())
