"""Joining a night or a club, under a name that nobody else there has."""

from typing import Any

from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from accounts import nicknames
from accounts.forms import Form, NameField, check_free
from accounts.guests import ensure_user
from accounts.models import User
from accounts.views.shared import CHANGES


class JoinForm(Form):
    """The name that a guest joins under. With none, they keep the one that they have."""

    name = NameField(label=gettext_lazy("Your name"), required=False)

    def __init__(self, user: User | None, *args: Any) -> None:
        super().__init__(*args)
        self.user = user

    def check_distinct(self, name: str) -> None:
        """Raise ValidationError if somebody who is there has this name, or one like it."""
        raise NotImplementedError

    def join(self, user: User) -> None:
        """It checks their name again, under a lock."""
        raise NotImplementedError

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not name or (self.user and (not self.user.is_guest or self.user.nickname == name)):
            return ""
        self.check_distinct(name)
        return check_free(name, self.user)

    def enter(self, request: HttpRequest) -> User | None:
        """Name the visitor and join them. None, with the reason on the form, if it is refused."""
        if not self.is_valid():
            return None
        user, name = ensure_user(request), self.cleaned_data["name"]
        try:
            if name and name != user.nickname:
                CHANGES.check(user.pk)
                nicknames.change(user, name)
            self.join(user)
        except ValidationError as refusal:
            self.add_error("name", refusal)
            return None
        return user
