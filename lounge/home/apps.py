from django.apps import AppConfig


class HomeConfig(AppConfig):
    name = "lounge.home"
    staff_rights = ["view_furniture", "change_furniture"]

    def ready(self) -> None:
        from lounge.home import kinds, receivers  # noqa: F401
