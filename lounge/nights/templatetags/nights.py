from django import template
from django.contrib.humanize.templatetags import humanize

register = template.Library()

ordinal = register.filter("ordinal", humanize.ordinal)
