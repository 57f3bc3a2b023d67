"""`{% fragment %}` is an `{% include %}` that is rendered once for each language and its values."""

from collections.abc import Hashable

from django.template import Library
from django.template.loader import render_to_string

from lounge.lib.languages import cached_by_language

register = Library()


@register.simple_tag
def fragment(template: str, **values: Hashable) -> str:
    """The template sees only `values`, which are plain ones and never rows of the database."""
    return _rendered(template, **values)


@cached_by_language(1024)
def _rendered(template: str, /, **values: Hashable) -> str:
    return render_to_string(template, values)
