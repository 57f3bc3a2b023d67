from django.apps import AppConfig
from django.db.models.signals import post_delete
from django.utils.module_loading import autodiscover_modules


class AccountsConfig(AppConfig):
    name = "accounts"
    staff_rights = ["view_user", "change_user"]

    def ready(self) -> None:
        from accounts import events, receivers, resets  # noqa: F401

        autodiscover_modules("notices")
        for model in {kind.subject_model for kind in events.KINDS.values()} - {None}:
            post_delete.connect(receivers.end_notices, sender=model)
