from django.apps import AppConfig


class HomeConfig(AppConfig):
    name = "lounge.home"

    def ready(self) -> None:
        from lounge.home import coins, door, furnishing, receivers  # noqa: F401
        from lounge.tables import hooks

        hooks.access_checks.append(door.check_access)
        hooks.seat_checks.append(door.check_seat)
        hooks.themes.append(furnishing.theme)
        hooks.note_writers.append(coins.notes)
