"""What the pages that wait for another person have in common."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django_htmx.http import HttpResponseClientRedirect

from lounge.hall.quick_match import POLL_SECONDS
from lounge.lib.htmx import HtmxRequest

# Without JavaScript, each poll reloads the page, and its reader needs time to press a button.
RELOAD_SECONDS = 4


def page(request: HttpRequest, template: str, context: dict[str, Any]) -> HttpResponse:
    return render(request, template, context | {"poll": POLL_SECONDS, "reload": RELOAD_SECONDS})


def go(request: HtmxRequest, address: str) -> HttpResponse:
    return HttpResponseClientRedirect(address) if request.htmx else redirect(address)
