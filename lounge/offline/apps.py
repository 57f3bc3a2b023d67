from django.apps import AppConfig
from django.urls import reverse


class OfflineConfig(AppConfig):
    name = "lounge.offline"

    def ready(self) -> None:
        from lounge.hall import hooks

        hooks.attractions.append(
            lambda user: hooks.Attraction(
                50, "Play without data", "For when there is no signal", reverse("offline_play:play")
            )
        )
