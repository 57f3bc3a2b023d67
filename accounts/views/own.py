"""The pages for changing one's own account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.debug import sensitive_post_parameters

from accounts import avatars, forms, passwords, resets
from accounts.models import User
from accounts.views.shared import CHANGES, own_page
from lounge.lib.views import posted

_LEGENDS = {
    "head": "Hair or headwear",
    "skin": "Skin",
    "eyes": "Eyes",
    "mood": "Mood",
    "extra": "Finishing touch",
    "cloth": "Cloth",
    "wall": "Background",
}


@own_page
def account(request: HttpRequest, user: User) -> HttpResponse:
    return render(request, "accounts/account.html", {"resets_offered": resets.offered()})


@own_page
def face(request: HttpRequest, user: User) -> HttpResponse:
    """A POST saves a face; a GET with the same fields only tries it on."""
    saving = request.method == "POST"
    form = forms.FaceForm(request.POST if saving else request.GET)
    if saving and form.is_valid():
        CHANGES.check(user.pk)
        user.avatar = form.look.code
        user.save(update_fields=["avatar"])
        messages.success(request, "Looking sharp. Your face is saved.")
        return redirect("accounts:account")
    look = form.look if form.is_valid() else avatars.look_of(user.avatar)
    parts = [
        (part, _LEGENDS[part], [(one, look._replace(**{part: one}).code) for one in choices])
        for part, choices in avatars.PARTS.items()
    ]
    return render(request, "accounts/face.html", {"look": look, "parts": parts, "refused": saving})


@sensitive_post_parameters()
@own_page
def password(request: HttpRequest, user: User) -> HttpResponse:
    if user.is_guest:
        return redirect("accounts:signup")
    form = forms.ChangePasswordForm(request, user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    user.set_password(form.cleaned_data["new_password1"])
    passwords.save(user, staying=request)
    messages.success(request, "Your password is changed, and your other devices are signed out.")
    return redirect("accounts:account")


@sensitive_post_parameters()
@own_page
def email(request: HttpRequest, user: User) -> HttpResponse:
    if user.is_guest:
        return redirect("accounts:signup")
    form = forms.EmailForm(request, posted(request), initial={"email": user.email})
    if not form.is_valid():
        return render(request, "accounts/email.html", {"form": form})
    CHANGES.check(user.pk)
    user.email = form.cleaned_data["email"]
    user.save(update_fields=["email"])
    messages.success(request, f"Your email address is {'saved' if user.email else 'removed'}.")
    return redirect("accounts:account")
