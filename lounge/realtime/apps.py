from django.apps import AppConfig


class RealtimeConfig(AppConfig):
    name = "lounge.realtime"

    def ready(self) -> None:
        from lounge.realtime import receivers  # noqa: F401
