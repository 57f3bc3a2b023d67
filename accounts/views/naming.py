"""Asking a guest their name on the way to something else."""

from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect

from accounts.guests import signed_in
from accounts.views import joining
from lounge.lib.views import View


def takes_a_name(view: View) -> View:
    """First give a nameless visitor the `name` in accounts/name_field.html, if they typed one.

    A name that is refused gets the page for choosing one, which posts back to this view.
    """

    @wraps(view)
    def wrapped(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        user = signed_in(request)
        if request.POST.get("name", "").strip() and (user is None or user.is_nameless):
            answer = joining.name(request)
            if not isinstance(answer, HttpResponseRedirect):
                return answer
        return view(request, *args, **kwargs)

    return wrapped
