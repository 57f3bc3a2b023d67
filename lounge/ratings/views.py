from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from accounts.guests import signed_in
from lounge.ratings import calculation, listing, strength

ROWS = 50


@require_safe
def ratings_list(request: HttpRequest) -> HttpResponse:
    user, rows = signed_in(request), listing.top(ROWS)
    own = listing.ranking_of(listing.with_rankings().get(pk=user.pk)) if user else None
    if user and own and own.place and own.place > ROWS:
        rows.append(listing.Row(own.place, user, own.rated.points))
    context = {
        "rows": rows,
        "own": own,
        "yesterday": timezone.localdate() - timedelta(days=1),
        "start": strength.START.points,
        "opponents": calculation.OPPONENTS_TO_BE_LISTED,
        "days": listing.ACTIVE_FOR.days,
        "cap": settings.WHOT_WINS_PER_OPPONENT,
    }
    return render(request, "ratings/list.html", context)
