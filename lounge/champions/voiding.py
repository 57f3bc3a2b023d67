"""The admin of results that staff can void: wins, and rated games."""

from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ActionForm
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from lounge.champions.models import Win
from lounge.lib import text
from lounge.lib.admin import HistoryAdmin, M
from lounge.lib.fields import LineField
from lounge.tables.admin import searching

LONGEST_REASON = Win._meta.get_field("void_reason").max_length


class ReasonForm(ActionForm):
    reason = LineField(required=False, max_length=LONGEST_REASON)


class ResultForm(forms.ModelForm[Any]):
    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if field := self.fields.get("void_reason"):
            field.show_hidden_initial = True

    def clean_void_reason(self) -> str:
        reason: str = self.cleaned_data["void_reason"]
        stored: str = self.instance.void_reason
        # A page that was opened before a colleague's decision must not undo it.
        if reason in (stored, self.data.get(self["void_reason"].html_initial_name)):
            return stored
        if reason and stored:
            raise forms.ValidationError(f"This is void already, and its reason stands: {stored}")
        if reason and not self.instance.counts:
            raise forms.ValidationError("This does not count, so there is nothing to void.")
        return reason


class VoidingAdmin(HistoryAdmin[M]):
    """Staff can void a result and put it back, and nothing else. Its history says who did."""

    form = ResultForm
    action_form = ReasonForm
    actions = ["void"]
    list_select_related = ["user", "game"]
    search_fields = ["game__key"]
    # In this order, a table's results are found through its games, without reading every row.
    ordering = ["-game_id", "-seat"]

    def ways_to_match(self, typed: str) -> list[Q]:
        return [
            Q(user__in=searching.people(typed)),
            Q(game__table__in=searching.tables(typed)),
            Q(game__in=searching.games(typed)),
        ]

    def set_void(self, chosen: list[M], reason: str) -> list[M]:
        """Void these or, with no reason, put them back. Returns those that changed."""
        raise NotImplementedError

    @admin.action(description="Void the selected results", permissions=["change"])
    def void(self, request: HttpRequest, chosen: QuerySet[M]) -> None:
        if reason := text.clean(request.POST.get("reason", "")):
            self.void_and_log(request, list(chosen), reason)
        else:
            self.message_user(request, "Give a reason. Nothing was voided.", messages.ERROR)

    def void_and_log(self, request: HttpRequest, chosen: list[M], reason: str) -> list[M]:
        voided = self.set_void(chosen, reason)
        for result in voided:
            self.log_change(request, result, f"Voided: {reason}")
        if voided:
            self.message_user(request, f"Voided {len(voided)}.", messages.SUCCESS)
        if left := len(chosen) - len(voided):
            word = f"Left {left} that did not count, or had been voided already."
            self.message_user(request, word, messages.WARNING)
        return voided

    def save_model(self, request: HttpRequest, obj: M, form: Any, change: bool) -> None:
        reason, form.outcome = form.cleaned_data["void_reason"], "Nothing changed."
        if reason != form.initial["void_reason"] and self.set_void([obj], reason):
            form.outcome = f"Voided: {reason}" if reason else "Put back."

    def construct_change_message(self, request: HttpRequest, form: Any, *args: Any) -> Any:
        return form.outcome

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
