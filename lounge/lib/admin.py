"""What every page of the admin does with what staff type, in a form or in its address."""

from __future__ import annotations

from typing import TypeVar

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.contrib.admin.views.main import ChangeList
from django.db import models
from django.http import HttpRequest

from lounge.lib import fields

M = TypeVar("M", bound=models.Model)


class CarefulAdmin(admin.ModelAdmin[M]):
    """Text is cleaned, times are read as people write them, and a list has only its own filters."""

    # Django would otherwise filter by any column in the address, `?secret__startswith=` included.
    lookups: tuple[str, ...] = ()
    formfield_overrides = {
        models.CharField: {"form_class": fields.LineField},
        models.TextField: {"form_class": fields.LinesField},
        # Or it would be taken for a CharField.
        models.SlugField: {},
        models.DateTimeField: {"form_class": fields.SplitMomentField, "widget": None},
        models.DurationField: {"form_class": fields.LengthField},
    }

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in self.lookups

    def get_changelist_instance(self, request: HttpRequest) -> ChangeList:
        try:
            return super().get_changelist_instance(request)
        except (IncorrectLookupParameters, OverflowError) as error:
            # Django checks a filter as it builds the query, but year 1 overflows only as that runs.
            refusal = "A filter or page in that address makes no sense, so this is the whole list."
            self.message_user(request, refusal, messages.WARNING)
            raise IncorrectLookupParameters from error
