"""The type of a request that has passed django-htmx's middleware, as its docs recommend."""

from django.http import HttpRequest
from django_htmx.middleware import HtmxDetails


class HtmxRequest(HttpRequest):
    htmx: HtmxDetails
