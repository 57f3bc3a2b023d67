from typing import Any, TypeVar

from django import forms
from django.contrib.auth import authenticate, password_validation
from django.contrib.auth import forms as auth_forms
from django.core.exceptions import ValidationError
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts import avatars, held_names, names, resets, suspensions
from accounts.models import User
from lounge.lib import codes

M = TypeVar("M", bound=Model)

TAKEN = gettext_lazy("A member already has that name. Choose another, or sign in if it is you.")
TOO_ALIKE = gettext_lazy("That looks too like a member’s name. Choose another.")
HELD = gettext_lazy("That was a deleted account’s name, or staff took it away. Choose another.")


class NameField(forms.CharField):
    def __init__(self, **options: Any) -> None:
        typed = {"autocomplete": "username", "autocorrect": "off", "spellcheck": "false"}
        super().__init__(
            **{"label": gettext_lazy("Name"), "widget": forms.TextInput(typed), **options}
        )

    def to_python(self, value: Any) -> str:
        return names.tidy(super().to_python(value) or "")


class CodeField(forms.CharField):
    widget = forms.TextInput(
        {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
    )

    def __init__(self, label: StrOrPromise) -> None:
        super().__init__(label=label, max_length=200)

    def clean(self, value: Any) -> str:
        return codes.read(super().clean(value))


def chosen(rows: QuerySet[M], typed: str | None) -> QuerySet[M]:
    """Of these rows, the one whose id a button sent, if it is still there."""
    try:
        return rows.filter(pk=forms.IntegerField().clean(typed))
    except ValidationError:
        return rows.none()


def password_field(label: StrOrPromise, autocomplete: str, **options: Any) -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": autocomplete})
    return forms.CharField(label=label, strip=False, widget=widget, **options)


def email_field() -> forms.EmailField:
    if resets.offered():
        use = _("Only for getting back in if you forget your password. No player sees it.")
    else:
        use = _("This lounge sends no mail, so it cannot get you back in. No player sees it.")
    return forms.EmailField(
        label=_("Email (optional)"),
        required=False,
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
        help_text=use,
    )


def check_free(name: str, asker: User | None) -> str:
    """The name, if this person may take it."""
    check_unused(name, asker)
    if held_names.is_held(name, asker):
        raise ValidationError(HELD)
    return name


def check_unused(name: str, owner: User | None) -> str:
    """The name, if it is fit to use and nobody but `owner` has it or one that looks like it."""
    names.validate(name)
    names.validate_unreserved(name)
    owner_id = owner.pk if owner else 0
    if User.objects.named(name).exclude(pk=owner_id).exists():
        raise ValidationError(TAKEN, names.CLASH)
    is_own = owner and names.key(owner.username) == names.key(name)
    if not is_own and User.objects.passing_for(name).exclude(pk=owner_id).exists():
        raise ValidationError(TOO_ALIKE)
    return name


class Form(forms.Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **{"label_suffix": "", **options})


class NamingForm(Form):
    """A stranger, or this guest, chooses a name."""

    def __init__(self, *args: Any, guest: User | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.guest = guest


class GuestNameForm(NamingForm):
    name = NameField()

    def clean_name(self) -> str:
        return check_free(self.cleaned_data["name"], self.guest)


class TwoPasswordsForm(Form):
    password1 = password_field(
        gettext_lazy("Password"), "new-password", help_text=gettext_lazy("At least 8 characters.")
    )
    password2 = password_field(gettext_lazy("Password again"), "new-password")

    def clean_password1(self) -> str:
        password: str = self.cleaned_data["password1"]
        password_validation.validate_password(password)
        return password

    def clean_password2(self) -> str:
        again: str = self.cleaned_data["password2"]
        if again != self.cleaned_data.get("password1", again):
            raise ValidationError(_("The two passwords are not the same."))
        return again


class SignUpForm(NamingForm, TwoPasswordsForm):
    username = NameField(
        help_text=gettext_lazy("What other players see. Spaces and tone marks are welcome.")
    )
    field_order = ["username"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        # No page asks for an address that the lounge cannot use, but a script may still give one.
        if resets.offered() or self.data.get("email"):
            self.fields["email"] = email_field()

    def clean_username(self) -> str:
        return check_free(self.cleaned_data["username"], self.guest)


class RecoverForm(TwoPasswordsForm):
    username = NameField()
    code = CodeField(gettext_lazy("Recovery code"))
    field_order = ["username", "code"]

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["password1"].label = _("New password")
        self.fields["password2"].label = _("New password again")


class MoveCodeForm(Form):
    code = CodeField(gettext_lazy("Code"))


class SignInForm(Form, auth_forms.AuthenticationForm):
    username = NameField()
    error_messages = {"invalid_login": gettext_lazy("That name and password do not match.")}

    def confirm_login_allowed(self, user: Any) -> None:
        if not user.is_active:
            raise ValidationError(suspensions.refusal(user))


class NewPasswordForm(Form, auth_forms.SetPasswordForm):  # type: ignore[type-arg]
    new_password1 = password_field(
        gettext_lazy("New password"),
        "new-password",
        help_text=gettext_lazy("At least 8 characters."),
    )
    new_password2 = password_field(gettext_lazy("New password again"), "new-password")


class ConfirmedForm(Form):
    """Asks for the password again, since phones get borrowed. A guest has none to give."""

    old_password = password_field(gettext_lazy("Your password"), "current-password")

    def __init__(self, request: HttpRequest, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.request = request
        if getattr(request.user, "is_guest", False):
            del self.fields["old_password"]

    def clean_old_password(self) -> str:
        return self.confirmed(self.cleaned_data["old_password"])

    def confirmed(self, password: str) -> str:
        name = self.request.user.get_username()
        if not authenticate(self.request, username=name, password=password):
            raise ValidationError(_("That is not your password."))
        return password


class ChangePasswordForm(ConfirmedForm, NewPasswordForm):
    field_order = ["old_password"]


class RecoveryCodeForm(ConfirmedForm):
    old_password = None  # type: ignore[assignment]
    password = password_field(gettext_lazy("Your password"), "current-password")

    def clean_password(self) -> str:
        return self.confirmed(self.cleaned_data["password"])


class EmailForm(ConfirmedForm):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields = {"email": email_field(), **self.fields}


class ResetForm(Form):
    email = forms.EmailField(
        label=gettext_lazy("Email"),
        max_length=254,
        widget=forms.EmailInput({"autocomplete": "email"}),
    )


class FaceForm(Form):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        for part, choices in avatars.PARTS.items():
            self.fields[part] = forms.ChoiceField(choices=[(one, one) for one in choices])

    @property
    def look(self) -> avatars.Look:
        return avatars.Look(**self.cleaned_data)
