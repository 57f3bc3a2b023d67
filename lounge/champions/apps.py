from django.apps import AppConfig


class ChampionsConfig(AppConfig):
    name = "lounge.champions"
    staff_rights = ["view_win", "change_win"]

    def ready(self) -> None:
        from lounge.champions import receivers  # noqa: F401
