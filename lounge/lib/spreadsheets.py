"""CSV files in which what people wrote stays text when a spreadsheet opens it."""

import codecs
import csv
import re
from collections.abc import Iterable, Sequence

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# These start with a letter, yet a spreadsheet reads them as a truth value or a date.
_CONVERTED = re.compile(rf"true|false|{_MONTH}[\W\d]*\d", re.IGNORECASE)


def as_text(value: str) -> str:
    """Put an apostrophe before whatever could be taken for a formula, a number or a date."""
    is_safe = not value or (value[0].isalpha() and not _CONVERTED.fullmatch(value))
    return value if is_safe else f"'{value}"


def csv_response(
    filename: str, header: Sequence[str], rows: Iterable[Sequence[object]]
) -> HttpResponse:
    """A download. Strings are kept as text, so pass numbers and dates as they are."""
    response = HttpResponse(
        # Without the byte order mark, Excel garbles accents.
        codecs.BOM_UTF8,
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, filename)},
    )
    writer = csv.writer(response)
    writer.writerow(header)
    for row in rows:
        writer.writerow([as_text(cell) if isinstance(cell, str) else cell for cell in row])
    return response
