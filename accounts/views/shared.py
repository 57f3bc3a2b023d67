from collections.abc import Callable
from functools import wraps

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import resets, suspensions
from accounts.guests import signed_in
from accounts.models import User
from lounge.lib.limits import RateLimit
from lounge.lib.views import View, form_page

# A new name or face is sent to everyone at the table.
CHANGES = RateLimit(
    "account-changes",
    20,
    10 * 60,
    gettext_lazy("That is a lot of changes. Try again in 10 minutes."),
)


def own_page(view: Callable[[HttpRequest, User], HttpResponse]) -> View:
    """A form page about the visitor's own account, which the view is given."""

    @wraps(view)
    def with_user(request: HttpRequest) -> HttpResponse:
        suspensions.check(request)
        user = signed_in(request)
        return view(request, user) if user else redirect_to_login(request.get_full_path())

    return form_page(with_user)


def members_page(view: Callable[[HttpRequest, User], HttpResponse]) -> View:
    """An `own_page` that leads a guest to sign up."""

    @wraps(view)
    def for_members(request: HttpRequest, user: User) -> HttpResponse:
        return redirect("accounts:signup") if user.is_guest else view(request, user)

    return own_page(for_members)


def ask_to_confirm(request: HttpRequest, member: User) -> None:
    """Mail a link to their new address, and say how that went."""
    if resets.ask_to_confirm(member):
        text = _("A link is on its way to %(email)s. Open it to confirm the address.")
    elif resets.offered():
        text = _("No mail can go to %(email)s just now. Save it again in an hour to confirm it.")
    else:
        text = _("This lounge sends no mail, so %(email)s is saved but not confirmed.")
    messages.info(request, text % {"email": member.new_email})
