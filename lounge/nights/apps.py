from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "lounge.nights"
    verbose_name = "Whot nights"
    staff_rights = ["view_night", "add_night", "change_night"]

    def ready(self) -> None:
        from accounts import guests
        from lounge.hall import hooks as hall
        from lounge.nights import at_tables, in_the_lounge, receivers  # noqa: F401
        from lounge.nights.models import Entrant
        from lounge.tables import hooks as tables

        to_come = Entrant.objects.filter(status=Entrant.Status.IN, night__ended_at=None)
        guests.ahead.append(lambda user: to_come.filter(user=user))
        tables.themes.append(at_tables.theme)
        tables.note_writers.append(at_tables.notes)
        tables.onward.append(at_tables.onward)
        hall.suggesters.append(in_the_lounge.suggestion)
        hall.attractions.append(in_the_lounge.attraction)
        hall.code_finders.append(in_the_lounge.address_for)
