from django.apps import AppConfig


class HallConfig(AppConfig):
    name = "lounge.hall"

    def ready(self) -> None:
        from accounts import guests
        from lounge.hall import challenges, invitations, kinds, receivers  # noqa: F401

        guests.ahead.append(lambda user: challenges.standing().filter(recipient=user))
        guests.ahead.append(lambda user: invitations.unexpired().filter(recipient=user))
