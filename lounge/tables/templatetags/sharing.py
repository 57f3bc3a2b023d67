from django import template

from lounge.lib import links

register = template.Library()

register.filter("origin", links.origin_of)
register.filter("is_local", links.is_local)
