from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "lounge.tables"

    def ready(self) -> None:
        from lounge.tables import receivers  # noqa: F401
