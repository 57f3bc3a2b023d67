from django.apps import AppConfig


class HomeConfig(AppConfig):
    name = "lounge.home"

    def ready(self) -> None:
        from lounge.home import kinds, receivers  # noqa: F401
