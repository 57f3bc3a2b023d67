from django.apps import AppConfig


class HallConfig(AppConfig):
    name = "lounge.hall"

    def ready(self) -> None:
        from accounts import guests
        from lounge.hall import invitations, kinds, receivers  # noqa: F401
        from lounge.hall.models import Request

        guests.ahead.append(lambda user: Request.objects.open().filter(recipient=user))
