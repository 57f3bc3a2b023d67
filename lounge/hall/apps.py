from django.apps import AppConfig


class HallConfig(AppConfig):
    name = "lounge.hall"

    def ready(self) -> None:
        from accounts import guests
        from lounge.hall import challenges, hooks, invitations, receivers, suggestions  # noqa: F401

        guests.ahead.append(lambda user: challenges.standing().filter(recipient=user))
        guests.ahead.append(lambda user: invitations.unexpired().filter(recipient=user))
        hooks.suggesters.append(suggestions.own_table)
        hooks.attractions.append(suggestions.ratings)
