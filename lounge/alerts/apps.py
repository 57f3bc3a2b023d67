from django.apps import AppConfig


class AlertsConfig(AppConfig):
    name = "lounge.alerts"

    def ready(self) -> None:
        from lounge.alerts import receivers  # noqa: F401
