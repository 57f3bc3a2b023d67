"""Staff rename and suspend players. Everything else about an account is for superusers."""

from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.html import format_html

from accounts import names
from accounts.forms import NameField, check_free
from accounts.models import User

_STAFF_LOOKUPS = {"is_active__exact", "is_guest__exact", "date_joined__gte", "date_joined__lt"}


class PlayerForm(forms.ModelForm[User]):
    name = NameField(help_text="They are told of a new name. Until then, the old one signs in too.")

    class Meta:
        model = User
        fields = ["is_active"]
        help_texts = {"is_active": "Untick to suspend: they are signed out and lose their seat."}

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.name_field = "nickname" if self.instance.is_guest else "username"
        self.initial["name"] = getattr(self.instance, self.name_field)
        for field in self.fields.keys() & {"name", "is_active"}:
            self.fields[field].show_hidden_initial = True
        if self.instance.is_guest and "name" in self.fields:
            self.fields["name"].required = False
            self.fields["name"].help_text = f"Leave empty to call them {self.instance.username}."

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name and name != self.initial["name"]:
            check_free(name, self.instance)
        return name

    def clean(self) -> dict[str, Any]:
        """What was left as the page showed it stays as it is now, which may be different."""
        super().clean()
        for field in self.cleaned_data.keys() & {"name", "is_active"} - {*self.changed_data}:
            if self[field].html_initial_name in self.data:
                self.cleaned_data[field] = self.initial[field]
        return self.cleaned_data

    def save(self, commit: bool = True) -> User:
        setattr(self.instance, self.name_field, self.cleaned_data["name"])
        return super().save(commit)


@admin.register(User)
class PlayerAdmin(auth_admin.UserAdmin[User]):
    form = PlayerForm
    list_display = ["player", "is_guest", "is_active", "date_joined", "last_login"]
    search_fields = ["username"]
    ordering = ["-pk"]
    readonly_fields = ["is_guest", "date_joined", "last_login", "new_password"]
    actions = ["suspend", "restore"]
    show_full_result_count = False

    @admin.display(ordering="name_key")
    def player(self, user: User) -> str:
        return user.name

    @admin.display(description="password")
    def new_password(self, user: User) -> str:
        link = reverse("admin:auth_user_password_change", args=[user.pk])
        return format_html('<a href="{}">Set a new password</a>', link)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        shown: list[Any] = [
            (None, {"fields": ["name", "is_active", "is_guest", "date_joined", "last_login"]})
        ]
        if _is_superuser(request) and obj and not obj.is_guest:
            shown += [
                ("Signing in", {"fields": ["email", "new_password"]}),
                ("Rights", {"fields": ["is_staff", "groups", "is_superuser"]}),
            ]
        return shown

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        rights = ["is_staff", "groups"] if _is_superuser(request) else []
        return ["is_active", "is_guest", "date_joined", *rights]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        # Django lets a list be filtered on any column, which would spell out an email address.
        trusted = lookup in _STAFF_LOOKUPS or (request is not None and _is_superuser(request))
        return trusted and super().lookup_allowed(lookup, value, request)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        term = names.tidy(search_term.replace("\0", ""))
        if not term:
            return queryset, False
        found = User.objects.search(term)
        if _is_superuser(request):
            found |= User.objects.filter(email__icontains=term)
        return queryset & found, False

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        above_them = obj and (obj.is_staff or obj.is_superuser) and not _is_superuser(request)
        return not above_them and super().has_change_permission(request, obj)

    def user_change_password(
        self, request: HttpRequest, id: str, form_url: str = ""
    ) -> HttpResponse:
        user = self.get_object(request, id)
        if not _is_superuser(request) or (user and user.is_guest):
            raise PermissionDenied
        return super().user_change_password(request, id, form_url)

    @admin.action(description="Suspend selected players", permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._set_active(request, queryset.filter(is_active=True), False, "Suspended")

    @admin.action(description="Lift the suspension of selected players", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[User]) -> None:
        self._set_active(request, queryset.filter(is_active=False), True, "Restored")

    def _set_active(
        self, request: HttpRequest, users: QuerySet[User], active: bool, verb: str
    ) -> None:
        done = 0
        for user in users:
            if user == request.user or not self.has_change_permission(request, user):
                self.message_user(request, f"You cannot change {user}.", messages.WARNING)
                continue
            user.is_active = active
            # One by one, because it is saving that closes their sockets and frees their seat.
            user.save(update_fields=["is_active"])
            self.log_change(request, user, f"{verb}.")
            done += 1
        self.message_user(request, f"{verb}: {done}.")


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser
