from django.apps import AppConfig


class ChampionsConfig(AppConfig):
    name = "lounge.champions"

    def ready(self) -> None:
        from lounge.champions import receivers  # noqa: F401
