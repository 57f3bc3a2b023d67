from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "lounge.nights"
    verbose_name = "Whot nights"
    staff_rights = ["view_night", "add_night", "change_night"]

    def ready(self) -> None:
        from lounge.hall import hooks as hall
        from lounge.nights import at_tables, in_the_lounge, receivers  # noqa: F401
        from lounge.tables import hooks as tables

        tables.themes.append(at_tables.theme)
        tables.note_writers.append(at_tables.notes)
        tables.onward.append(at_tables.onward)
        hall.suggesters.append(in_the_lounge.suggestion)
        hall.attractions.append(in_the_lounge.attraction)
        hall.code_finders.append(in_the_lounge.address_for)
