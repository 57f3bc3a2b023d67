"""The ready-made "Lounge staff" group. An app adds to it with `staff_rights` on its AppConfig."""

from __future__ import annotations

from typing import Any

from django.apps import AppConfig
from django.apps import apps as installed
from django.apps.registry import Apps
from django.contrib.auth.management import create_permissions
from django.db.models import Q
from django.db.models.signals import post_migrate
from django.dispatch import receiver

GROUP = "Lounge staff"


@receiver(post_migrate, sender=installed.get_app_config("tables"))
def grant(sender: AppConfig, using: str, apps: Apps = installed, **_: Any) -> None:
    """Permissions exist only once every app has migrated, so this cannot be a migration."""
    try:
        groups, permissions = (apps.get_model("auth", name) for name in ("Group", "Permission"))
    except LookupError:
        return  # Migrating part of the way.
    wanted = Q()
    for app in installed.get_app_configs():
        if codenames := getattr(app, "staff_rights", ()):
            create_permissions(app, verbosity=0, using=using, apps=apps)
            wanted |= Q(content_type__app_label=app.label, codename__in=codenames)
    group = groups.objects.using(using).get_or_create(name=GROUP)[0]
    group.permissions.set(permissions.objects.using(using).filter(wanted))
