from django.apps import AppConfig


class RatingsConfig(AppConfig):
    name = "lounge.ratings"
    staff_rights = ["view_entry", "change_entry"]

    def ready(self) -> None:
        from lounge.ratings import receivers  # noqa: F401
