from __future__ import annotations

from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.forms import Form
from lounge.champions.voiding import LONGEST_REASON
from lounge.desk.models import Report
from lounge.lib.fields import DayField, LineField, LinesField

FOR_GOOD = "for-good"
LENGTHS = {"1": "An hour", "24": "A day", "72": "3 days", "168": "A week", "720": "30 days"}
_THEY_CAN_READ = "They can read this in Download my data, so name nobody who reported them."


def _text(label: str, longest: int, help_text: str) -> LinesField:
    widget = forms.Textarea({"rows": 3})
    return LinesField(label=label, max_length=longest, help_text=help_text, widget=widget)


class ReportForm(Form):
    def __init__(self, reasons: Iterable[Report.Reason], *args: Any) -> None:
        super().__init__(*args)
        self.fields["reason"] = forms.ChoiceField(
            choices=[(reason.value, reason.label) for reason in reasons],
            error_messages=dict.fromkeys(
                ["required", "invalid_choice"], _("Choose what went wrong.")
            ),
        )


class ClosesReportsForm(Form):
    """The base form for an action that can also close the player's open reports."""

    close_up_to = forms.IntegerField(
        required=False, min_value=0, max_value=2**62, widget=forms.HiddenInput
    )
    close = forms.BooleanField(required=False, initial=True)

    def __init__(self, *args: Any, reports: list[Report], **options: Any) -> None:
        super().__init__(*args, **options)
        self.order_fields([name for name in self.fields if name != "close"])
        if reports:
            self.initial["close_up_to"] = max(report.pk for report in reports)
            self.fields["close"].label = f"Close the open reports ({len(reports)}) as acted on"
        else:
            del self.fields["close"], self.fields["close_up_to"]


class NoticeForm(ClosesReportsForm):
    text = _text("Notice", 500, "It stays at the top of their pages until they have read it.")


class SuspensionForm(ClosesReportsForm):
    length = forms.ChoiceField(
        label="How long", choices=[*LENGTHS.items(), (FOR_GOOD, "For good")], initial="24"
    )
    reason = _text("Reason", 300, "They will read this, so name nobody who reported them.")

    @property
    def until(self) -> datetime | None:
        length = self.cleaned_data["length"]
        return None if length == FOR_GOOD else timezone.now() + timedelta(hours=int(length))


class LiftingForm(Form):
    reason = _text("Reason", 300, _THEY_CAN_READ)


class RecoveryLinkForm(Form):
    reason = _text("How you know that it is them", 300, "For the log.")


class NoteForm(Form):
    text = _text("Note", 1000, _THEY_CAN_READ)


class ClosingForm(Form):
    up_to = forms.IntegerField(min_value=0, max_value=2**62)
    outcome = forms.ChoiceField(choices=Report.Outcome.choices)
    why = LineField(max_length=300)


class DayForm(Form):
    day = DayField()


class VoidingForm(Form):
    reason = LineField(max_length=LONGEST_REASON)


class RangeForm(Form):
    first = DayField(label="From")
    last = DayField(label="To", required=False, help_text="Leave it empty for one day.")

    def clean_last(self) -> Any:
        first, last = self.cleaned_data.get("first"), self.cleaned_data["last"]
        if first and last and last < first:
            raise ValidationError("This is before the first day.")
        return last or first
