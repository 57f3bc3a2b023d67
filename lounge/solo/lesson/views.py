from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.guests import ensure_user
from lounge.solo import dealing
from lounge.solo.lesson import lessons
from lounge.solo.pages import page_that_deals, player_for


def _deal(request: HttpRequest) -> HttpResponse:
    return redirect(lessons.begin(player_for(request)))


@page_that_deals(_deal)
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "solo/lesson.html", {"opponents": dealing.opponents(lessons.LINEUP)})


@require_POST
def decline(request: HttpRequest) -> HttpResponse:
    lessons.decline(ensure_user(request))
    return redirect("hall:lounge")
