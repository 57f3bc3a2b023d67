from django.apps import AppConfig


class SoloConfig(AppConfig):
    name = "lounge.solo"

    def ready(self) -> None:
        from lounge.hall import hooks as hall
        from lounge.solo import receivers  # noqa: F401
        from lounge.solo.daily import deals
        from lounge.solo.ladder import climbs
        from lounge.solo.lesson import lessons
        from lounge.tables import hooks

        for part in (lessons, deals, climbs):
            hall.suggesters.append(part.suggest)
            hooks.themes.append(part.theme)
            hooks.note_writers.append(part.notes)
            hooks.onward.append(part.onward)
        hooks.access_checks.append(deals.check_access)
        hall.attractions.extend([climbs.attraction, deals.attraction])
