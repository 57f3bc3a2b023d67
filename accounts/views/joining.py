"""Taking a name, and signing up, in and out."""

from django.contrib import messages
from django.contrib.auth import login, logout, update_session_auth_hash
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters

from accounts import forms, guests, nicknames, passkeys, recovery, suspensions
from accounts.models import User
from accounts.passwords import PASSWORD_FORMS
from accounts.views.resetting import to_new_code
from accounts.views.shared import CHANGES, ask_to_confirm
from lounge.lib import locks
from lounge.lib.errors import TooManyError
from lounge.lib.limits import address
from lounge.lib.views import form_page, next_page, posted


@form_page
def name(request: HttpRequest) -> HttpResponse:
    suspensions.check(request)
    user, destination = guests.signed_in(request), next_page(request)
    if user and not user.is_guest:
        return HttpResponseRedirect(destination)
    form = forms.GuestNameForm(
        posted(request), guest=user, initial={"name": user.nickname if user else ""}
    )
    if form.is_valid():
        guest = guests.ensure_user(request)
        CHANGES.check(guest.pk)
        try:
            nicknames.change(guest, form.cleaned_data["name"])
        except ValidationError as refusal:
            form.add_error("name", refusal)
        else:
            return HttpResponseRedirect(destination)
    return render(request, "accounts/name.html", {"form": form, "next": destination})


@sensitive_post_parameters()
@form_page
def sign_up(request: HttpRequest) -> HttpResponse:
    suspensions.check(request)
    user, destination = guests.signed_in(request), next_page(request)
    if user and not user.is_guest:
        return HttpResponseRedirect(destination)
    form = forms.SignUpForm(
        posted(request), guest=user, initial={"username": user.nickname if user else ""}
    )
    if form.is_valid():
        PASSWORD_FORMS.check(address(request))
        try:
            member = _enrol(user, form)
        except IntegrityError:
            form.add_error("username", forms.TAKEN)
        else:
            if user:
                request.user = member
                update_session_auth_hash(request, member)
            login(request, member)
            messages.success(request, _("Welcome to the lounge, %(name)s.") % {"name": member.name})
            if member.new_email:
                ask_to_confirm(request, member)
            recovery.make_code(request, member)
            return to_new_code(destination)
    return render(request, "accounts/sign_up.html", {"form": form, "next": destination})


def _enrol(guest: User | None, form: forms.SignUpForm) -> User:
    """A guest's own row becomes the member, so their seat, games and wins never move."""
    member = User(pk=guest.pk, avatar=guest.avatar) if guest else User()
    member.username = form.cleaned_data["username"]
    member.new_email = form.cleaned_data.get("email", "")
    member.date_joined = timezone.now()
    member.set_password(form.cleaned_data["password1"])
    changed = ["username", "new_email", "password", "date_joined", "is_guest", "nickname"]
    _save(member, changed if guest else None)
    return member


@locks.retrying_on_lock_timeout
@transaction.atomic
def _save(member: User, fields: list[str] | None) -> None:
    if fields and not locks.lock_exclusively(User.objects.filter(pk=member.pk, is_guest=True)):
        raise locks.ConflictError("the guest has just signed in or up in another tab")
    member.save(update_fields=fields)


@sensitive_post_parameters()
@form_page
def sign_in(request: HttpRequest) -> HttpResponse:
    suspensions.check_may_sign_in(request)
    form, status = forms.SignInForm(request, posted(request)), 200
    try:
        if form.is_valid():
            guests.sign_in_and_tell(request, form.get_user())
            return HttpResponseRedirect(next_page(request))
    except TooManyError as refusal:
        # Shown on the form, where the way to reset a password is.
        form.add_error(None, str(refusal))
        status = 429
    options = passkeys.options_to_sign_in(request)
    context = {"form": form, "next": next_page(request), "passkey_options": options}
    return render(request, "accounts/sign_in.html", context, status=status)


@form_page
def sign_out(request: HttpRequest) -> HttpResponse:
    if (suspended := suspensions.suspended_user(request)) and suspended.is_guest:
        raise suspensions.SuspendedError(suspended)
    if request.method == "POST":
        logout(request)
    elif suspended or guests.signed_in(request):
        return render(request, "accounts/sign_out.html")
    return redirect("/")
