"""The language menu."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import get_supported_language_variant

from accounts import languages
from accounts.guests import signed_in
from accounts.views.shared import CHANGES
from lounge.lib.views import form_page, next_page


@form_page
def choose(request: HttpRequest) -> HttpResponse:
    """A stranger's choice is kept by their browser, and passes to the account that they make."""
    context: dict[str, object] = {"next": next_page(request)}
    if request.method != "POST":
        return render(request, "accounts/language.html", context)
    typed = request.POST.get("language", "").strip().lower().replace("_", "-")
    try:
        language = get_supported_language_variant(typed)
    except LookupError:
        return render(request, "accounts/language.html", context | {"refused": True}, status=400)
    if (user := signed_in(request)) and user.language != language:
        CHANGES.check(user.pk)
        user.language = language
        user.save(update_fields=["language"])
    response = redirect(next_page(request))
    languages.keep_in_browser(response, language)
    return response
