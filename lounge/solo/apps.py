from django.apps import AppConfig


class SoloConfig(AppConfig):
    name = "lounge.solo"

    def ready(self) -> None:
        from lounge.solo import receivers  # noqa: F401
        from lounge.solo.daily import deals  # noqa: F401
        from lounge.solo.ladder import climbs  # noqa: F401
        from lounge.solo.lesson import lessons  # noqa: F401
