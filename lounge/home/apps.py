from django.apps import AppConfig


class HomeConfig(AppConfig):
    name = "lounge.home"

    def ready(self) -> None:
        from lounge.home import coins, door, furnishing, receivers  # noqa: F401
        from lounge.tables import hooks

        hooks.doors.append(door.guard)
        hooks.ushers.append(door.usher)
        hooks.dressers.append(furnishing.dressing)
        hooks.note_writers.append(coins.notes)
