from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts import held_names
from accounts.forms import ConfirmedForm
from accounts.guests import signed_in
from accounts.models import User
from accounts.views.shared import own_page
from lounge.lib.limits import RateLimit
from lounge.lib.queues import SLOW_WORK
from lounge.lib.streaming import StreamedJSON
from lounge.lib.views import posted
from lounge.profiles import erasure, export, page

DOWNLOADS = RateLimit(
    "downloads", 10, 60 * 60, gettext_lazy("That is a lot of downloads. Try again in an hour.")
)


@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    if (player := page.player(pk)) is None:
        raise Http404
    return render(request, "profiles/profile.html", page.context(player, request.user))


@never_cache
@require_safe
def download(request: HttpRequest) -> HttpResponse | StreamedJSON:
    if (user := signed_in(request)) is None:
        return redirect_to_login(request.get_full_path())
    DOWNLOADS.check(user.pk)
    with SLOW_WORK.turn():
        data = export.data_for(user)
    return StreamedJSON(
        data,
        headers={"Content-Disposition": 'attachment; filename="whot-lounge.json"'},
    )


@sensitive_post_parameters()
@own_page
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = ConfirmedForm(request, posted(request))
    if not form.is_valid():
        context = {"form": form, "name_held_for": held_names.HELD_FOR.days}
        return render(request, "profiles/delete.html", context)
    erasure.erase(user)
    logout(request)
    messages.success(request, _("Your account is deleted. You are welcome back any time."))
    return redirect("/")
