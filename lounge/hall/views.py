from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from lounge.tables.forms import NewTableForm


def lounge(request: HttpRequest) -> HttpResponse:
    return render(request, "tables/new.html", {"form": NewTableForm()})
