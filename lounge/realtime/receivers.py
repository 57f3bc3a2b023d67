"""Keeping a person's sockets in step with their account."""

from functools import partial
from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from accounts import notices
from accounts.models import Device, Notice, User
from accounts.signals import notices_changed
from lounge.lib import codes
from lounge.lib.languages import in_each
from lounge.realtime.messages import Disconnect, Show
from lounge.realtime.process import publish, publish_on_commit, user_topic


@receiver(notices_changed)
def show_notice(user_id: int, **_: Any) -> None:
    unread = Notice.objects.unread().filter(user=user_id)
    first, others = notices.first_of(unread), {}
    if first and (browser := first.values.get("browser")):
        others[browser] = _in_each_language(notices.first_of(unread.not_caused_in(browser)))
    publish(user_topic(user_id), Show(_in_each_language(first), for_browser=others))


def _in_each_language(notice: Notice | None) -> dict[str, str]:
    return in_each(partial(notices.region_of, notice))


@receiver(post_save, sender=User)
def disconnect_if_changed(instance: User, created: bool, update_fields: Any, **_: Any) -> None:
    # Django keeps a new password in `_password` until the save is done, for just this purpose.
    has_new_password = getattr(instance, "_password", None) is not None
    is_let_back = "is_active" in (update_fields or ())
    if not created and (has_new_password or not instance.is_active or is_let_back):
        disconnect(instance)


@receiver(post_save, sender=User)
def reload_in_new_language(instance: User, update_fields: Any, **_: Any) -> None:
    if "language" in (update_fields or ()):
        disconnect(instance)


@receiver(post_delete, sender=User)
def disconnect(instance: User, **_: Any) -> None:
    publish_on_commit(user_topic(instance.pk), Disconnect())


@receiver(post_delete, sender=Device)
def disconnect_device(instance: Device, **_: Any) -> None:
    message = Disconnect(codes.digest(instance.session_id))
    publish_on_commit(user_topic(instance.user_id), message)
