"""Play, and Call the others."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lounge.clubs import finding, playing
from lounge.clubs.models import Club, Membership
from lounge.clubs.views.decorators import inside_view
from lounge.hall import activity, asking
from lounge.tables.finding.seats import live_seat_of
from lounge.tables.views.decorators import takes_a_seat


@require_POST
@inside_view
@takes_a_seat
def play(request: HttpRequest, club: Club, own: Membership, calls: bool = False) -> HttpResponse:
    """Whoever calls is seated too, so that those who answer have a table to come to."""
    assert own.user
    table = playing.play(club, own.user)
    is_alone = list(table.seats.values_list("ready", flat=True)) == [True]
    is_asking = is_alone and playing.ask_those_with_the_house(club, own.user, table)
    if calls and playing.call(club, own.user):
        messages.success(request, _("The club has been told. Send a line on WhatsApp too."))
    elif calls:
        messages.info(request, _("The club was called within the hour. Try WhatsApp."))
    elif is_asking:
        messages.info(request, _("Someone is playing the house. We have asked them to join you."))
    elif is_alone and playing.has_a_game_with_room(club):
        messages.info(request, _("A game is on. Wait here, and you will join it for the next."))
    return redirect(table)


@require_POST
def take_offer(request: HttpRequest, number: int) -> HttpResponse:
    """From a game with the house. If nobody is waiting any more, that game goes on."""
    offers = playing.GameOffer.all().filter(pk=number, recipient=request.user.pk or 0)
    if (offer := offers.first()) is None or offer.table_id is None:
        return redirect("clubs:clubs")
    asking.accept([offer])
    club, user = finding.of_table(offer.table_id), offer.recipient
    if not club.people.current().inside().filter(user=user).exists():
        return redirect("clubs:private")
    if (seat := live_seat_of(user)) and not finding.seats(club).filter(user=user).exists():
        return redirect(seat.table)
    table = playing.play(club, user)
    if activity.is_playing_the_house(user):
        messages.info(request, _("They have just gone, so nothing has changed."))
    return redirect(table)
