"""Making a club, joining one and leaving it."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.guests import signed_in
from lounge.clubs import finding, people, running
from lounge.clubs.forms import ClubForm, JoinForm
from lounge.clubs.models import Club, Membership
from lounge.clubs.views.decorators import club_view
from lounge.lib.errors import RefusedError
from lounge.lib.views import form_page, posted
from lounge.nights.models import Night
from lounge.nights.views.decorators import organiser_view


@form_page
def clubs(request: HttpRequest) -> HttpResponse:
    user, form, status = signed_in(request), ClubForm(posted(request)), 200
    member = None if user is None or user.is_guest else user
    if form.is_bound:
        status = 400 if member else 403
        try:
            if member and form.is_valid():
                return redirect(running.make(member, form.cleaned_data["name"]))
        except RefusedError as refusal:
            form.add_error("name", str(refusal))
    own = finding.clubs_of(user.pk) if user else []
    context = {"form": form, "is_member": member is not None, "own": own}
    return render(request, "clubs/clubs.html", context, status=status)


@require_POST
@organiser_view
def from_night(request: HttpRequest, night: Night) -> HttpResponse:
    if night.organiser is None or night.organiser != request.user:
        raise RefusedError(_("Only the player who made this night can make it a club."))
    if night.ended_at is None:
        raise RefusedError(_("This night is not over yet."))
    return redirect(running.make_from(night, night.organiser))


@require_POST
@club_view
def join(request: HttpRequest, club: Club, own: Membership | None) -> HttpResponse:
    if own and (own.is_in or own.status == Membership.Status.ASKING):
        return redirect(club)
    people.check_open(club, signed_in(request))
    form = JoinForm(club, signed_in(request), request.POST)
    if form.enter(request):
        return redirect(club)
    return render(request, "clubs/door.html", {"club": club, "form": form}, status=400)


@require_POST
@club_view
def leave(request: HttpRequest, club: Club, own: Membership | None) -> HttpResponse:
    if own and (own.is_in or own.status == Membership.Status.ASKING):
        people.leave(own)
        messages.info(request, _("You are no longer in %(club)s.") % {"club": club.name})
    return redirect("clubs:clubs")
