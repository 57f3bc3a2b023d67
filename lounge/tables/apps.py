from django.apps import AppConfig


class TablesConfig(AppConfig):
    name = "lounge.tables"
    staff_rights = [
        *("view_rulepreset", "add_rulepreset", "change_rulepreset"),
        *("view_table", "add_table", "change_table"),
        *("view_houseplayer", "change_houseplayer"),
        *("view_game", "view_player", "view_move"),
    ]

    def ready(self) -> None:
        from lounge.tables import receivers  # noqa: F401
        from lounge.tables.finding import seats  # noqa: F401
