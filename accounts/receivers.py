"""What follows from signing in and out, and from what staff do to an account."""

from typing import Any

from django.conf import settings
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.db.models import Model, OuterRef, QuerySet
from django.db.models.signals import post_delete, post_save, pre_delete, pre_save
from django.dispatch import receiver
from django.http import HttpRequest

from accounts import devices, guests, held_names, notices, zones
from accounts.events import Event
from accounts.models import Device, HeldName, Notice, Passkey, User
from accounts.signals import commitments_wanted, guest_merged
from lounge.lib.idempotency import browser_id


@receiver(user_logged_in)
def keep_csrf_token(request: HttpRequest, **_: Any) -> None:
    """Django has just changed it, which would break forms in other tabs and behind Back.

    A token learned earlier is no use to another site: the Origin check and SameSite still hold.
    """
    if secret := request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        request.META["CSRF_COOKIE"] = secret


@receiver(user_logged_in)
def learn_zone(request: HttpRequest, user: User, **_: Any) -> None:
    zones.learn(request, user)


@receiver(user_logged_in)
def add_device(request: HttpRequest, user: User, **_: Any) -> None:
    devices.current(request)
    # The lounge's own pages use `guests.sign_in_and_tell`.
    if request.resolver_match and request.resolver_match.app_name == "admin":
        notices.tell_of_new_device(request, user)


@receiver(post_save, sender=User)
def follow_password(instance: User, created: bool, update_fields: Any, **_: Any) -> None:
    # Django keeps a new password in `_password` until the save is done, but not a rehashed one.
    if created or not (getattr(instance, "_password", None) or update_fields == {"password"}):
        return
    if "is_guest" in (update_fields or ()):
        devices.keep_signed_in(instance)
        notices.withdraw(instance.pk, notices.KeepIt)
    else:
        devices.sign_out(instance.devices.exclude(session=instance.staying_session))
        instance.links.all().delete()
        notices.withdraw(instance.pk, notices.StaffMadeLink)


@receiver(post_delete, sender=Device)
def forget_device(instance: Device, **_: Any) -> None:
    guests.forget_browser(instance.browser)


@receiver(user_logged_out)
def forget_guest(request: HttpRequest, **_: Any) -> None:
    guests.forget_browser(browser_id(request.COOKIES))


@receiver(guest_merged)
def keep_notices(guest: User, member: User, **_: Any) -> None:
    # What each did to the other is no news, now that they are one person.
    guest.notices.filter(who=member).delete()
    if member.notices.filter(who=guest).delete()[0]:
        notices.refresh_pages([member.pk])
    of_the_guest_alone = notices.KeepIt, notices.NewDevice, notices.NewPasskey
    guest.notices.exclude(kind__in=[one.kind for one in of_the_guest_alone]).update(user=member)
    naming = Notice.objects.filter(who=guest)
    notices.refresh_pages(naming.unread().values_list("user", flat=True))
    naming.update(who=member)


@receiver(guest_merged)
def keep_choices(guest: User, member: User, **_: Any) -> None:
    """The guest's preferences are copied wherever the member has none."""
    account = User.objects.filter(pk=member.pk)
    account.filter(local_words=None).update(local_words=guest.local_words)
    account.filter(speed="").update(speed=guest.speed)
    account.filter(language="").update(language=guest.language)


@receiver(guest_merged)
def keep_names_taken_away(guest: User, member: User, **_: Any) -> None:
    HeldName.objects.filter(taken_from=guest).update(taken_from=member)


@receiver(commitments_wanted)
def keep_passkey_holders(user: OuterRef, **_: Any) -> list[QuerySet[Any]]:
    return [Passkey.objects.filter(user=user)]


@receiver(pre_delete, sender=User)
def hold_name(instance: User, **_: Any) -> None:
    """So that nobody impersonates a deleted member, or sheds a record by signing up again."""
    if not instance.is_guest:
        held_names.hold(instance.username)


@receiver(pre_save, sender=User)
def tell_of_staff_changes(instance: User, raw: bool, update_fields: Any, **_: Any) -> None:
    # People's own changes, a guest's choice of name among them, save only their own fields.
    if raw or (update_fields and "is_active" not in update_fields):
        return
    if instance.pk is None or (before := User.objects.filter(pk=instance.pk).first()) is None:
        return
    if instance.is_active and not before.is_active:
        # This replaces the notice of the suspension, which they may never have seen.
        notices.tell(instance, notices.SuspensionOver(before.suspended_for))
    elif (event := _suspension(instance)) and event != _suspension(before):
        notices.tell(instance, event)
    if update_fields or before.name == instance.name or before.is_guest != instance.is_guest:
        return
    renamed = notices.GuestRenamed if instance.is_guest else notices.Renamed
    notices.tell(instance, renamed(before.name, instance.name))


@receiver([post_save, pre_delete], sender=User)
def show_new_name(
    instance: User, created: bool = False, update_fields: Any = None, **_: Any
) -> None:
    """A notice on somebody's open page may name this person."""
    if not created and (not update_fields or update_fields & {"username", "nickname"}):
        notices.refresh_pages(
            Notice.objects.unread().filter(who=instance).values_list("user", flat=True)
        )


def end_notices(instance: Model, **_: Any) -> None:
    """Connected, at start-up, to each model that is some event's subject."""
    notices.end_with(instance)


def _suspension(user: User) -> Event | None:
    return None if user.is_active else notices.Suspended(user.suspended_until, user.suspended_for)
