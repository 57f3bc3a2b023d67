from operator import attrgetter
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def in_order(rows: QuerySet[Row], field: str) -> list[Row]:
    """Sort a few rows in Python. Django is slow to build ORDER BY for many joined columns."""
    return sorted(rows.order_by(), key=attrgetter(field))
