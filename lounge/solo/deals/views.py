from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import QuerySet, Subquery
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts import columns
from accounts.guests import signed_in
from accounts.languages import preview_in_language_of
from accounts.models import User
from lounge.hall import preferences
from lounge.lib import links
from lounge.lib.errors import RefusedError
from lounge.lib.idempotency import idempotent
from lounge.lib.querysets import compiled_once
from lounge.solo import cloths, dealing, scorelines
from lounge.solo.deals import attempts, comparing, ranking, rows, sending
from lounge.solo.deals.forms import DealForm, RecipientForm
from lounge.solo.lineups import Lineup
from lounge.solo.models import Attempt, Deal
from lounge.solo.pages import page_that_deals, player_for
from lounge.tables.models import Player
from lounge.tables.seating import SeatedElsewhereError
from lounge.tables.views.decorators import takes_a_seat
from lounge.tables.views.finished import says_local_words

ROWS_A_PAGE = 50
RECENT = 10


def _start_new(request: HttpRequest) -> HttpResponse:
    form = DealForm(signed_in(request), request.POST)
    if form.is_valid():
        try:
            return _start(request, form.cleaned_data["lineup"], form.cleaned_data["to"])
        except SeatedElsewhereError:
            raise
        except RefusedError as refusal:
            form.add_error(None, str(refusal))
    return _new_page(request, form, form.cleaned_data.get("to"), status=400)


@page_that_deals(_start_new)
def new(request: HttpRequest) -> HttpResponse:
    user, asked = signed_in(request), RecipientForm(request.GET)
    recipient = asked.cleaned_data["to"] if asked.is_valid() else None
    chosen = preferences.choices_of(user)
    initial = {"rules": chosen.preset, "seats": chosen.seats, "level": chosen.level}
    return _new_page(request, DealForm(user, initial=initial), recipient)


@require_safe
@never_cache
def page(request: HttpRequest, code: str) -> HttpResponse:
    reader = request.user.pk
    deal: Any = _find(code, reader)
    preview_in_language_of(request, [deal.sender_id])
    seats = attempts.players_at(deal, reader, deal.sender_id)
    mine, mark = seats.get(reader), sending.score_to_beat(deal, seats)
    sender = deal.sender if deal.sender and deal.sender.is_active else None
    own = mine if mine and mine.game.ended_at else None
    to_beat = mark and scorelines.theirs(mark)
    context: dict[str, Any] = {
        "deal": deal,
        "players": deal.players,
        "sender": sender,
        "is_sender": sender is not None and sender.pk == reader,
        "to_beat": to_beat,
        "preview": " ".join([to_beat, _("Can you beat that?")]) if to_beat else "",
        "game": mine and mine.game,
        "own": own,
        "outcome": own and scorelines.yours(own),
        "cloth": deal.readers_cloth,
    }
    if own or not deal.is_open:
        context |= _ranking(request, deal, sender, own)
    if not context.get("page"):
        context |= {"lineup": deal.lineup, "opponents": dealing.opponents(deal.lineup)}
    if own and own.place and deal.is_open:
        lines = _("Beat my deal at Whot!"), scorelines.mine(own), _("Same cards, one try. Oya:")
        link = links.origin_of(request) + deal.get_absolute_url()
        context["to_share"] = "\n".join([*lines, link])
    return render(request, "solo/deal.html", context)


@require_POST
@takes_a_seat
def play(request: HttpRequest, code: str) -> HttpResponse:
    deal = _find(code)
    try:
        game = sending.play(player_for(request), deal)
    except SeatedElsewhereError:
        raise
    except RefusedError as refusal:
        messages.info(request, str(refusal))
        return redirect(deal)
    return redirect(deal if game.ended_at else game.table)


@require_POST
@takes_a_seat
def send_back(request: HttpRequest, code: str) -> HttpResponse:
    """New cards under the same rules, for the player `to` or else for this deal's sender."""
    deal, form = _find(code), RecipientForm(request.POST)
    try:
        recipient = (form.cleaned_data["to"] or deal.sender) if form.is_valid() else None
        if not (recipient and recipient.is_active):
            raise RefusedError(_("That player is no longer here."))
        return _start(request, deal.lineup, recipient)
    except SeatedElsewhereError:
        raise
    except RefusedError as refusal:
        messages.info(request, str(refusal))
        return redirect(deal)


@require_POST
@idempotent
def decline(request: HttpRequest, code: str) -> HttpResponse:
    deal = _find(code)
    if user := signed_in(request):
        sending.decline(user, deal)
    return redirect("hall:lounge")


@require_safe
@never_cache
def compare(request: HttpRequest, code: str) -> HttpResponse:
    """The games of the players `a` and `b`. The viewer's, the sender's and the best fill in."""
    deal, user = _find(code), signed_in(request)
    if deal.is_open and not attempts.has_finished(user, deal):
        return redirect(f"{deal.get_absolute_url()}?sealed=1")
    asked = [RecipientForm({"to": request.GET.get(side)}) for side in "ab"]
    chosen = [form.cleaned_data["to"] if form.is_valid() else None for form in asked]
    wanted = [one.pk for one in (*chosen, user, deal.sender) if one]
    found = [*ranking.ranked(deal)[:ROWS_A_PAGE], *ranking.ranked(deal, wanted)]
    players = {player.user_id: player for player in found}
    pair = [players[pk] for pk in dict.fromkeys([*wanted, *players]) if pk in players][:2]
    if len(pair) < 2:
        messages.info(request, _("It takes two finished games to compare."))
        return redirect(deal)
    local = says_local_words(request, pair[0].game)
    made = comparing.compare(request, [player.game for player in pair], local)
    outcomes = [(scorelines.yours if one.user == user else scorelines.theirs)(one) for one in pair]
    context = {
        "deal": deal,
        "comparison": made,
        "sides": list(zip("ab", pair, outcomes, made.sides, strict=True)),
        "players": players.values(),
        "rival": next((one.user for one in pair if one.user != user), None),
        "local": local,
        "points": deal.lineup.rules.counts_points,
    }
    return render(request, "solo/compare.html", context)


def _ranking(
    request: HttpRequest, deal: Any, sender: User | None, own: Player | None
) -> dict[str, Any]:
    shown = Paginator(range(deal.players), ROWS_A_PAGE).get_page(request.GET.get("page"))
    players = ranking.part(deal, (shown.number - 1) * ROWS_A_PAGE, ROWS_A_PAGE)
    reader, rivals = request.user.pk, {sender.pk} if sender else set()
    # Only the sender is shown a score against each player.
    if is_sender := reader in rivals:
        rivals = {row.user_id for row in players} - {reader}
    scores = ranking.running_scores(reader, rivals) if reader and rivals else {}
    in_rows = scores if is_sender else {}
    return {
        "rows": rows.html(deal, players, in_rows, own=own, is_alone=deal.players == 1),
        "page": shown,
        "score": sender and scores.get(sender.pk),
    }


def _find(code: str, reader_id: int | None = None) -> Deal:
    """The deal, with how many `players` it has ranked and the `readers_cloth`."""
    if not (code.isalnum() and (deal := _with_code.first(code.upper(), reader_id))):
        raise Http404
    return deal


@compiled_once
def _with_code(code: str, reader_id: int | None) -> QuerySet[Deal]:
    deals = Deal.objects.filter(day=None, code=code).select_related("sender", "recipient")
    deals = deals.defer(*columns.unshown("sender"), *columns.unshown("recipient"))
    cloth = Subquery(cloths.slug_of(reader_id))
    return deals.annotate(players=ranking.count(), readers_cloth=cloth)


def _start(request: HttpRequest, lineup: Lineup, recipient: User | None) -> HttpResponse:
    user = player_for(request)
    try:
        return redirect(sending.start(user, lineup, recipient).table)
    except SeatedElsewhereError as refusal:
        table = refusal.seat.table
        is_leaving = request.POST.get("leave") == table.code
        if is_leaving or not sending.is_started_at(table, user, lineup, recipient):
            raise
        return redirect(table)


def _new_page(
    request: HttpRequest, form: DealForm, recipient: User | None, status: int = 200
) -> HttpResponse:
    context: dict[str, Any] = {"form": form, "recipient": recipient}
    if user := signed_in(request):
        played = Attempt.objects.filter(user=user, deal__day=None).select_related("deal__sender")
        context |= {
            "waiting": sending.waiting_for(user)[:RECENT],
            "recent": [attempt.deal for attempt in played.order_by("-deal_id")[:RECENT]],
            "cloth": cloths.chosen_by(user.pk),
        }
    return render(request, "solo/new_deal.html", context, status=status)
