from django.apps import AppConfig


class OfflineConfig(AppConfig):
    name = "lounge.offline"

    def ready(self) -> None:
        from lounge.offline import lounge_card  # noqa: F401
