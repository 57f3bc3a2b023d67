"""Following and blocking a player, and turning challenges off."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user, signed_in
from accounts.models import User
from lounge.hall import blocks, challenges, follows
from lounge.hall.models import Block
from lounge.lib.errors import RefusedError
from lounge.lib.htmx import HtmxRequest
from lounge.lib.idempotency import idempotent
from lounge.lib.views import View, next_page
from lounge.tables.views.decorators import reply


def about_a_player(act: Callable[[User, User], None]) -> View:
    """Do something about the player `pk`, and go back to `next` or else to their profile."""

    @require_POST
    @idempotent
    @wraps(act)
    def view(request: HtmxRequest, pk: int) -> HttpResponse:
        player = get_object_or_404(User, pk=pk, is_active=True)
        back = next_page(request) if "next" in request.POST else player.get_absolute_url()
        try:
            act(ensure_user(request), player)
        except RefusedError as refusal:
            return reply(request, f"{refusal}.", back)
        return redirect(back)

    return view


@about_a_player
def follow(user: User, player: User) -> None:
    follows.follow(user, player)


@about_a_player
def unfollow(user: User, player: User) -> None:
    follows.unfollow(user.pk, player.pk)


@about_a_player
def block(user: User, player: User) -> None:
    if user == player:
        raise RefusedError(_("You cannot block yourself"))
    blocks.add(user.pk, player.pk)


@about_a_player
def unblock(user: User, player: User) -> None:
    Block.objects.filter(user=user, blocked=player).delete()


@require_POST
@idempotent
def allow_challenges(request: HttpRequest) -> HttpResponse:
    wanted, user = request.POST.get("challenges"), signed_in(request)
    if wanted not in ("on", "off"):
        raise RefusedError(_("Challenges are either on or off"))
    if user:
        challenges.allow(user, allowed=wanted == "on")
    return redirect("hall:following")
