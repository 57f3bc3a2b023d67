"""The admin's pages for players. Only superusers may change sign-in details and rights."""

from __future__ import annotations

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.models import Group
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path, reverse
from django.utils.html import format_html

from accounts import held_names, names, nicknames, notices, recovery
from accounts.forms import NameField, check_unused
from accounts.models import User
from lounge.desk import erasing, log
from lounge.desk.admin import player_page
from lounge.desk.admin.moderation import ACTIONS
from lounge.desk.forms import RecoveryLinkForm
from lounge.desk.notices import AccountChanged
from lounge.lib.admin import CleanInputAdmin
from lounge.lib.fields import LineField
from lounge.lib.links import origin_of
from lounge.lib.views import posted

# The confirmation form has a field for each player, and Django limits the fields in a POST.
MOST_AT_ONCE = 500
_RIGHTS_LOOKUPS = ("is_staff__exact", "groups__id__exact", "groups__isnull")
_RIGHTS = ["is_staff", "groups", "is_superuser"]


class PlayerForm(forms.ModelForm[User]):
    name = NameField(help_text="They are told of a new name. Until then, the old one signs in too.")
    why = LineField(
        required=False, max_length=300, help_text="For the log, if you change their name."
    )

    class Meta:
        model = User
        fields: list[str] = []

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.name_field = "nickname" if self.instance.is_guest else "username"
        self.initial["name"] = getattr(self.instance, self.name_field)
        if "name" not in self.fields:
            return
        self.fields["name"].show_hidden_initial = True
        if self.instance.is_guest:
            self.fields["name"].required = False
            self.fields["name"].help_text = f"Leave empty to call them {self.instance.username}."

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name and name != self.initial["name"]:
            check_unused(name, self.instance)
            if self.instance.is_guest:
                nicknames.check(self.instance, name)
        return name

    def clean(self) -> dict[str, Any]:
        """If staff did not edit the name, keep the current one, which may have changed since."""
        super().clean()
        if "name" not in self.changed_data and self["name"].html_initial_name in self.data:
            self.cleaned_data["name"] = self.initial["name"]
        return self.cleaned_data

    def save(self, commit: bool = True) -> User:
        setattr(self.instance, self.name_field, self.cleaned_data["name"])
        return super().save(commit)


@admin.register(User)
class PlayerAdmin(CleanInputAdmin[User], auth_admin.UserAdmin[User]):
    form = PlayerForm
    list_display = ["player", "is_guest", "is_active", "date_joined", "last_login"]
    lookups = ("is_active__exact", "is_guest__exact", "date_joined__gte", "date_joined__lt")
    search_fields = ["username"]
    ordering = ["-pk"]
    # Only its owner can give an address, since they must confirm it.
    readonly_fields = ["email", "new_password"]
    actions = ["suspend", "restore"]
    show_full_result_count = False

    @admin.display(ordering="name_key")
    def player(self, user: User) -> str:
        return user.name

    @admin.display(description="password")
    def new_password(self, user: User) -> str:
        return format_html(
            '<a href="{}">Give a recovery link</a> · <a href="{}">Set a new password</a>',
            reverse("admin:accounts_user_recovery_link", args=[user.pk]),
            reverse("admin:auth_user_password_change", args=[user.pk]),
        )

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return super().get_queryset(request).exclude(username=erasing.FORMER_STAFF)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(self.moderate_view)
        urls = [
            path(f"<int:pk>/{name}/", view, {"name": name}, name=f"accounts_user_{name}")
            for name in ACTIONS
        ]
        linking = self.admin_site.admin_view(self.recovery_link_view)
        urls.append(path("<int:pk>/recovery-link/", linking, name="accounts_user_recovery_link"))
        return [*urls, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **options: Any
    ) -> HttpResponse:
        player = context["original"]
        context |= player_page.record(request, player)
        context |= {"title": player.name, "subtitle": None, "show_save_and_continue": False}
        return super().render_change_form(request, context, *args, **options)

    def moderate_view(self, request: HttpRequest, pk: int, name: str) -> HttpResponse:
        player = get_object_or_404(self.get_queryset(request), pk=pk)
        if not player_page.may_take(request, name, player):
            raise PermissionDenied
        asking = player_page.ask_or_take(request, name, [player])
        return asking or redirect("admin:accounts_user_change", pk)

    def recovery_link_view(self, request: HttpRequest, pk: int) -> HttpResponse:
        if not _is_superuser(request):
            raise PermissionDenied
        player = get_object_or_404(self.get_queryset(request), pk=pk, is_guest=False)
        form = RecoveryLinkForm(posted(request))
        context = {"title": "Give a recovery link", "player": player, "form": form}
        if form.is_valid():
            log.write(request, player, f"Gave a recovery link: {form.cleaned_data['reason']}")
            context["link"] = origin_of(request) + recovery.staff_link(player)
        context |= self.admin_site.each_context(request)
        return TemplateResponse(request, "admin/desk/recovery_link.html", context)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        super().save_model(request, obj, form, change)
        if obj != request.user and set(_RIGHTS) & set(form.changed_data):
            notices.tell(obj, AccountChanged("rights"))
        if (new := form.cleaned_data["name"]) != (old := form.initial["name"]):
            why = form.cleaned_data["why"] or "no reason given"
            log.write(request, obj, f"Renamed from “{old}” to “{new}”: {why}")
            if old:
                held_names.hold(old, taken_from=obj)
            # Last, since the new name may be only another spelling of the old.
            held_names.release(new, obj)

    def get_fieldsets(self, request: HttpRequest, obj: User | None = None) -> Any:
        shown: list[Any] = [
            (None, {"fields": ["name", "why"] if self.has_change_permission(request, obj) else []})
        ]
        if _is_superuser(request) and obj and not obj.is_guest:
            shown += [
                ("Signing in", {"fields": ["email", "new_password"]}),
                ("Rights", {"fields": _RIGHTS}),
            ]
        return shown

    def get_list_filter(self, request: HttpRequest) -> list[Any]:
        rights = ["is_staff", "groups"] if _is_superuser(request) else []
        return ["is_active", "is_guest", "date_joined", *rights]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        if lookup in _RIGHTS_LOOKUPS:
            return request is not None and _is_superuser(request)
        return super().lookup_allowed(lookup, value, request)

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
        response = super().user_change_password(request, id, form_url)
        if user and user != request.user and isinstance(response, HttpResponseRedirect):
            notices.tell(user, AccountChanged("password"))
        return response

    @admin.action(description="Suspend selected players", permissions=["change"])
    def suspend(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        return self._for_each(request, "suspend", queryset)

    @admin.action(description="Lift the suspension of selected players", permissions=["change"])
    def restore(self, request: HttpRequest, queryset: QuerySet[User]) -> HttpResponse | None:
        return self._for_each(request, "restore", queryset)

    def _for_each(
        self, request: HttpRequest, name: str, chosen: QuerySet[User]
    ) -> HttpResponse | None:
        if chosen.count() > MOST_AT_ONCE:
            self.message_user(request, f"Choose {MOST_AT_ONCE} at most.", messages.ERROR)
            return None
        players = [user for user in chosen if player_page.may_take(request, name, user)]
        if left_out := [user.name for user in chosen if user not in players]:
            self.message_user(
                request, f"Left as they are: {', '.join(left_out)}.", messages.WARNING
            )
        return player_page.ask_or_take(request, name, players) if players else None


admin.site.unregister(Group)


@admin.register(Group)
class GroupAdmin(CleanInputAdmin[Group], auth_admin.GroupAdmin):
    pass


def _is_superuser(request: HttpRequest) -> bool:
    return isinstance(request.user, User) and request.user.is_superuser
