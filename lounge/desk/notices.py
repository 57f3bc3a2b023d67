"""What staff tell people."""

from datetime import date

from django.utils.dateformat import format as format_date
from django.utils.translation import gettext as _

from accounts.events import Event
from accounts.models import User
from lounge.desk.models import Report


class FromStaff(Event):
    kind = "from-staff"
    text: str

    def words(self) -> str:
        return _("From the staff: %(text)s") % {"text": self.text}


class AccountChanged(Event):
    kind = "account-changed"
    part: str

    def words(self) -> str:
        return {
            "password": _("Staff set a new password for your account."),
            "rights": _("Staff changed what your account may do at the staff’s desk."),
        }[self.part]


class ReportClosed(Event):
    """`who` was reported. They are stored so that, if they are staff, they cannot read this."""

    kind = "report-closed"
    who: User | None
    day: date
    reasons: list[str]
    outcome: str

    def words(self) -> str:
        if self.outcome == Report.Outcome.ACTED:
            text = _(
                "Staff have looked at your report of %(day)s (%(reasons)s), and acted on it. "
                "Thank you."
            )
        else:
            text = _(
                "Staff have looked at your report of %(day)s (%(reasons)s), and found that nothing "
                "needed doing. Thank you."
            )
        reasons = ", ".join(str(Report.Reason(reason).label) for reason in self.reasons)
        return text % {"day": format_date(self.day, "j F"), "reasons": reasons}
