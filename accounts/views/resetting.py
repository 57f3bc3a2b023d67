"""A forgotten password. These pages exist only where the lounge can send mail."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.views import INTERNAL_RESET_SESSION_TOKEN, PasswordResetConfirmView
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from accounts import forms, guests, resets, suspensions
from accounts.models import User
from accounts.passwords import WRONG_PASSWORDS, lockout_key
from lounge.lib.limits import address
from lounge.lib.views import form_page, posted


@form_page
def ask(request: HttpRequest) -> HttpResponse:
    _require_mail()
    form = forms.ResetForm(posted(request))
    if not form.is_valid():
        return render(request, "accounts/reset.html", {"form": form})
    resets.FROM_AN_ADDRESS.check(address(request))
    resets.queue_mail(form.cleaned_data["email"])
    return redirect("accounts:reset_sent")


@form_page
def sent(request: HttpRequest) -> HttpResponse:
    _require_mail()
    return render(request, "accounts/reset_sent.html")


class Confirm(PasswordResetConfirmView):
    form_class = forms.NewPasswordForm
    template_name = "accounts/reset_confirm.html"

    def get_user(self, uidb64: str) -> User | None:
        _require_mail()
        suspensions.check_may_sign_in(self.request)
        user = super().get_user(uidb64)
        return user if isinstance(user, User) and user.is_active else None

    def form_valid(self, form: Any) -> HttpResponse:
        member = form.save()
        del self.request.session[INTERNAL_RESET_SESSION_TOKEN]
        WRONG_PASSWORDS.forget(lockout_key(self.request, member.username))
        guests.sign_in(self.request, member)
        messages.success(self.request, f"Your password is changed. Welcome back, {member.name}.")
        return redirect("/")


def _require_mail() -> None:
    if not resets.offered():
        raise Http404
