from django import template

from lounge.server.colours import colour

register = template.Library()
register.simple_tag(colour)
