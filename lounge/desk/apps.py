from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "lounge.desk"
    staff_rights = [
        *("view_daycount", "view_report", "change_report", "view_note", "add_note"),
        *("view_announcement", "add_announcement", "change_announcement"),
        *("view_operator", "change_operator", "view_deletedaccount"),
    ]

    def ready(self) -> None:
        from lounge.desk import receivers  # noqa: F401
