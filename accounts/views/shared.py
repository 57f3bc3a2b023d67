from collections.abc import Callable
from functools import wraps

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import suspensions
from accounts.guests import signed_in
from accounts.models import User
from lounge.lib.limits import RateLimit

View = Callable[..., HttpResponse]

# A new name or face is sent to everyone at the table.
CHANGES = RateLimit(
    "account-changes", 20, 10 * 60, "That is a lot of changes. Try again in 10 minutes."
)


def form_page(view: View) -> View:
    """A page that shows a form and takes it back, and that a shared phone must not keep."""
    return never_cache(require_http_methods(["GET", "HEAD", "POST"])(view))


def own_page(view: Callable[[HttpRequest, User], HttpResponse]) -> View:
    """A form page about the visitor's own account, which the view is given."""

    @wraps(view)
    def with_user(request: HttpRequest) -> HttpResponse:
        suspensions.check(request)
        user = signed_in(request)
        return view(request, user) if user else redirect_to_login(request.get_full_path())

    return form_page(with_user)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def next_page(request: HttpRequest) -> str:
    """Where the visitor was going, if that is on this site."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    here = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, allowed_hosts=None)
    return wanted if here and wanted.isprintable() else "/"
