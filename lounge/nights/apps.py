from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "lounge.nights"
    verbose_name = "Whot nights"
    staff_rights = ["view_night", "add_night", "change_night"]

    def ready(self) -> None:
        from lounge.nights import kinds, lounge_card, receivers  # noqa: F401
