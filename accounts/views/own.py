"""The pages for changing one's own account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.debug import sensitive_post_parameters

from accounts import avatars, forms, passkeys, passwords, resets
from accounts.face_parts import FACE_PARTS
from accounts.models import User
from accounts.views.shared import CHANGES, ask_to_confirm, members_page, own_page
from lounge.lib.views import posted

_LEGENDS = {
    "head": gettext_lazy("Hair or headwear"),
    "skin": gettext_lazy("Skin"),
    "eyes": gettext_lazy("Eyes"),
    "mood": gettext_lazy("Mood"),
    "extra": gettext_lazy("Finishing touch"),
    "cloth": gettext_lazy("Cloth"),
    "wall": gettext_lazy("Background"),
}


@own_page
def account(request: HttpRequest, user: User) -> HttpResponse:
    context = {"resets_offered": resets.offered(), "passkeys_offered": passkeys.offered(request)}
    return render(request, "accounts/account.html", context)


@own_page
def face(request: HttpRequest, user: User) -> HttpResponse:
    """A POST saves a face; a GET with the same fields only tries it on."""
    saving = request.method == "POST"
    form = forms.FaceForm(request.POST if saving else request.GET)
    if saving and form.is_valid():
        CHANGES.check(user.pk)
        user.avatar = form.look.code
        user.save(update_fields=["avatar"])
        messages.success(request, _("Looking sharp. Your face is saved."))
        return redirect("accounts:account")
    look = form.look if form.is_valid() else avatars.look_of(user.avatar)
    parts = [
        (
            part,
            _LEGENDS[part],
            [(one, FACE_PARTS[one], look._replace(**{part: one}).code) for one in choices],
        )
        for part, choices in avatars.PARTS.items()
    ]
    return render(request, "accounts/face.html", {"look": look, "parts": parts, "refused": saving})


@sensitive_post_parameters()
@members_page
def password(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.ChangePasswordForm(request, user, posted(request))
    if not form.is_valid():
        return render(request, "accounts/password.html", {"form": form})
    user.set_password(form.cleaned_data["new_password1"])
    passwords.save(user, staying=request)
    messages.success(request, _("Your password is changed, and your other devices are signed out."))
    return redirect("accounts:account")


@sensitive_post_parameters()
@members_page
def email(request: HttpRequest, user: User) -> HttpResponse:
    form = forms.EmailForm(
        request, posted(request), initial={"email": user.new_email or user.email}
    )
    if not form.is_valid():
        context = {"form": form, "resets_offered": resets.offered()}
        return render(request, "accounts/email.html", context)
    CHANGES.check(user.pk)
    given = form.cleaned_data["email"]
    account = User.objects.filter(pk=user.pk)
    if not given:
        account.update(email="", new_email="")
        messages.success(request, _("Your email address is removed."))
    elif given == user.email:
        account.update(new_email="")
        messages.success(request, _("Your email address stays as it was."))
    else:
        user.new_email = given
        account.update(new_email=given)
        ask_to_confirm(request, user)
    return redirect("accounts:account")
