"""Form fields for what people type. Use these in place of Django's own for text and times."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.forms.utils import to_current_timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from lounge.lib import text, times


class LineField(forms.CharField):
    """A name, a title or a sentence. Its length is checked after cleaning."""

    cleaner = staticmethod(text.clean)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value) or ""
        # The validators will refuse these anyway. Cleaning a flood of accents takes quadratic time.
        is_invalid = "\0" in typed or (self.max_length and len(typed) > 4 * self.max_length)
        return typed if is_invalid else self.cleaner(typed)


class LinesField(LineField):
    """Text that keeps its line breaks."""

    widget = forms.Textarea
    cleaner = staticmethod(text.clean_lines)


class DayField(forms.DateField):
    widget = forms.DateInput({"type": "date"}, "%Y-%m-%d")

    def to_python(self, value: Any) -> date | None:
        return times.read_day(typed) if (typed := _typed(value)) else None


class ClockField(forms.TimeField):
    def to_python(self, value: Any) -> time | None:
        return times.read_time(typed) if (typed := _typed(value)) else None


class MomentField(forms.DateTimeField):
    """A day and a time in one box."""

    widget = forms.DateTimeInput({"type": "datetime-local"}, "%Y-%m-%dT%H:%M")

    def to_python(self, value: Any) -> datetime | None:
        return times.read_moment(typed) if (typed := _typed(value)) else None


class SplitMomentField(forms.MultiValueField):
    """A day and a time in two boxes, as the admin has them."""

    widget = forms.SplitDateTimeWidget(
        date_format="%Y-%m-%d",
        time_format="%H:%M",
        date_attrs={"type": "date", "aria-label": gettext_lazy("Date")},  # type: ignore[dict-item]
        time_attrs={"size": "8", "placeholder": "20:30", "aria-label": gettext_lazy("Time")},  # type: ignore[dict-item]
    )

    def __init__(self, **options: Any) -> None:
        super().__init__((DayField(), ClockField()), **options)

    def compress(self, data_list: list[Any]) -> datetime | None:
        if not any(data_list):
            return None
        if not all(data_list):
            raise forms.ValidationError(_("Give both a date and a time."))
        return times.combine(*data_list)

    def has_changed(self, initial: Any, data: Any) -> bool:
        # The boxes show whole minutes.
        shown = initial and to_current_timezone(initial).replace(second=0, microsecond=0)
        return super().has_changed([shown.date(), shown.time()] if shown else None, data)


class LengthField(forms.DurationField):
    def prepare_value(self, value: Any) -> Any:
        if not isinstance(value, timedelta):
            return value
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes} min {seconds} s" if seconds else f"{minutes} min"

    def to_python(self, value: Any) -> timedelta | None:
        return times.read_length(typed) if (typed := _typed(self.prepare_value(value))) else None


def _typed(value: Any) -> str:
    """Django also passes initial values, which are dates and times already."""
    return "" if value is None else str(value).strip()
