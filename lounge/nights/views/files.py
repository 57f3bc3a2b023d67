"""A night as a calendar entry, and its standings as a spreadsheet."""

from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from lounge.lib.errors import RefusedError
from lounge.lib.links import origin_of
from lounge.lib.spreadsheets import csv_response
from lounge.nights import calendars, standings
from lounge.nights.models import Night
from lounge.nights.views.decorators import night_view


@require_safe
@night_view
def calendar(request: HttpRequest, night: Night) -> HttpResponse:
    if not (starts_at := night.starts_at or night.started_at):
        raise RefusedError(_("This night has no set time: it starts when the organiser says."))
    link = origin_of(request) + night.get_absolute_url()
    disposition = content_disposition_header(True, _filename(night, "ics")) or ""
    return HttpResponse(
        calendars.file([calendars.entry(night, starts_at, link)]),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


@require_safe
@night_view
def spreadsheet(request: HttpRequest, night: Night) -> HttpResponse:
    columns = _("Place"), _("Name"), _("Points"), _("Wins"), _("Points left in hand"), _("Games")
    rows = (
        (row.place or "", str(row.name), Decimal(row.points), *row.total[1:])
        for row in standings.read(night)
    )
    return csv_response(_filename(night, "csv"), columns, rows)


def _filename(night: Night, extension: str) -> str:
    return f"{slugify(night.name) or 'whot-night'}.{extension}"
