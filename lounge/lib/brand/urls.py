"""Pages link to these with a query that changes with the contents, so a phone asks only once."""

from mimetypes import guess_type

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import path
from django.views.decorators.http import require_safe

from lounge.lib.brand import accents
from lounge.lib.brand.models import Brand, Picture
from lounge.lib.views import cache_for_a_year, impersonal


@require_safe
@impersonal
@cache_for_a_year
def logo(request: HttpRequest, name: str) -> HttpResponse:
    picture = get_object_or_404(Picture, name=name)
    # Python 3.11 does not know WebP.
    return HttpResponse(picture.data, content_type=guess_type(name)[0] or "image/webp")


@require_safe
@impersonal
@cache_for_a_year
def accent(request: HttpRequest) -> HttpResponse:
    # This process may not have heard of the change that another has already linked to.
    night = (Brand.objects.first() or Brand()).accent
    css = night and f":root{{--accent:var(--light,{accents.by_day(night)}) var(--dark,{night})}}"
    return HttpResponse(css, content_type="text/css")


urlpatterns = [
    path("brand/accent.css", accent, name="accent"),
    path("brand/<str:name>", logo, name="logo"),
]
