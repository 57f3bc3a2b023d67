from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_safe

from accounts.forms import ConfirmedForm
from accounts.guests import signed_in
from accounts.limits import Limit
from accounts.models import User
from accounts.queues import Queue
from accounts.views.shared import own_page, posted
from lounge.profiles import erasure, export, history

DOWNLOADS = Limit("downloads", 10, 60 * 60, "That is a lot of downloads. Try again in an hour.")
# A download replays every game in it.
EXPORTS = Queue(1, "Somebody else's download is being made. Try again in a minute.")


@require_safe
def profile(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(User, pk=pk, is_active=True)
    context = {
        "player": player,
        "totals": history.totals(player),
        "results": history.recent(player, signed_in(request)),
    }
    return render(request, "profiles/profile.html", context)


@own_page
def download(request: HttpRequest, user: User) -> HttpResponse:
    DOWNLOADS.check(user.pk)
    with EXPORTS.turn():
        data = export.data_for(user)
    return JsonResponse(
        data,
        json_dumps_params={"ensure_ascii": False},
        headers={"Content-Disposition": 'attachment; filename="whot-lounge.json"'},
    )


@sensitive_post_parameters()
@own_page
def delete(request: HttpRequest, user: User) -> HttpResponse:
    form = ConfirmedForm(request, posted(request))
    if not form.is_valid():
        return render(request, "profiles/delete.html", {"form": form})
    erasure.erase(user)
    logout(request)
    messages.success(request, "Your account is deleted. You are welcome back any time.")
    return redirect("/")
