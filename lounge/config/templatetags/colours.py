from django import template

from lounge.server import colours

register = template.Library()
register.simple_tag(colours.colour)


@register.simple_tag(takes_context=True)
def chosen_colours(context: template.Context) -> str:
    """An error page that is rendered without its request is given `colours`."""
    return context.get("colours") or colours.chosen(context.get("request"))
