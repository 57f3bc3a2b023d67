from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from lounge.reviews import puzzles, verifier
from lounge.reviews.reviewing import review_for
from lounge.rulesets.shapes import wording
from lounge.tables.models import Game
from lounge.tables.views.finished import chosen_seat, finished_game, says_local_words
from whot.review import summary


@require_safe
@finished_game
def review(request: HttpRequest, game: Game) -> HttpResponse:
    players = list(game.players.select_related("user", "house"))
    seat = chosen_seat(request, [player.user_id for player in players])
    made = review_for(request, game, players, seat)
    local = says_local_words(request, game)
    attempts = {request.GET.get("at"): request.GET.get("try", "")}
    context = {
        "game": game,
        "players": players,
        "player": players[seat],
        "mine": bool(request.user.pk) and players[seat].user_id == request.user.pk,
        "local": local,
        "review": made,
        "verdict": summary.verdict(made, wording(local)),
        "score_basis": summary.score_basis(made, wording(local)),
        "puzzles": [
            puzzles.puzzle_for(moment, players, local, attempts.get(str(moment.at), ""))
            for moment in made.moments
        ],
    }
    return render(request, "reviews/review.html", context)


@require_safe
def download_verifier(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        verifier.archive(),
        content_type="application/zip",
        headers={"Content-Disposition": 'attachment; filename="whot.pyz"'},
    )
