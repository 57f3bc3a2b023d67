from operator import attrgetter
from typing import TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def in_order(rows: QuerySet[Row], field: str) -> list[Row]:
    """For a few rows with many joined columns, where Django's ORDER BY costs work for each one."""
    return sorted(rows.order_by(), key=attrgetter(field))
