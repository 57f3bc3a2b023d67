from django.apps import AppConfig


class HallConfig(AppConfig):
    name = "lounge.hall"

    def ready(self) -> None:
        from lounge.hall import invitations, kinds, receivers  # noqa: F401
