from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "lounge.nights"
    verbose_name = "Whot nights"
    staff_rights = ["view_night", "add_night", "change_night"]

    def ready(self) -> None:
        from accounts import guests
        from lounge.nights import kinds, lounge_card, receivers  # noqa: F401
        from lounge.nights.models import Entrant

        to_come = Entrant.objects.filter(status=Entrant.Status.IN, night__ended_at=None)
        guests.ahead.append(lambda user: to_come.filter(user=user))
