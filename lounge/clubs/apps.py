from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "lounge.clubs"
    staff_rights = ["view_club", "change_club"]

    def ready(self) -> None:
        from lounge.clubs import kinds, lounge_card, receivers  # noqa: F401
