from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "lounge.desk"
    staff_rights = [
        *("view_daycount", "view_report", "change_report", "view_note", "add_note"),
        *("view_announcement", "add_announcement", "change_announcement"),
        *("view_operator", "change_operator", "view_deletedaccount"),
    ]

    def ready(self) -> None:
        from accounts import guests
        from lounge.desk import announcements, receivers  # noqa: F401
        from lounge.desk.models import Report
        from lounge.realtime import site_wide

        undecided = Report.objects.filter(closed_at=None)
        guests.ahead.append(lambda user: undecided.filter(reporter=user))
        guests.ahead.append(lambda user: undecided.filter(player=user))
        site_wide.sources.append(announcements.region_for)
