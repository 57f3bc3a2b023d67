from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from accounts.models import User


def profile(request: HttpRequest, pk: int) -> HttpResponse:
    player = get_object_or_404(User, pk=pk, is_active=True)
    return render(request, "profiles/profile.html", {"player": player})
