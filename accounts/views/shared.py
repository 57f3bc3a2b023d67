from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from accounts import suspensions
from accounts.guests import signed_in
from accounts.models import User
from lounge.lib.limits import RateLimit
from lounge.lib.views import View, form_page

# A new name or face is sent to everyone at the table.
CHANGES = RateLimit(
    "account-changes", 20, 10 * 60, "That is a lot of changes. Try again in 10 minutes."
)


def own_page(view: Callable[[HttpRequest, User], HttpResponse]) -> View:
    """A form page about the visitor's own account, which the view is given."""

    @wraps(view)
    def with_user(request: HttpRequest) -> HttpResponse:
        suspensions.check(request)
        user = signed_in(request)
        return view(request, user) if user else redirect_to_login(request.get_full_path())

    return form_page(with_user)
