from django import template

from lounge.lib.brand.models import Brand

register = template.Library()


@register.simple_tag
def get_brand() -> Brand:
    """A tag, since error pages and offline pages are rendered with no context processors."""
    return Brand.current
