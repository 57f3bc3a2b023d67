"""What staff can do about a player. Each is a form, and each goes in the admin's log."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from django.http import HttpRequest

from accounts import notices, suspensions
from accounts.forms import Form
from accounts.guests import signed_in
from accounts.models import User
from lounge.desk import forms
from lounge.desk.models import Note
from lounge.desk.notices import FromStaff


class Action(NamedTuple):
    label: str
    form: type[Form]
    take: Callable[[HttpRequest, User, Any], str]
    """Does it, and returns the text for the admin's log."""
    done: str
    right: str = "accounts.change_user"


def _send_notice(request: HttpRequest, player: User, form: forms.NoticeForm) -> str:
    notices.tell(player, FromStaff(form.cleaned_data["text"]))
    return f"Sent a notice: {form.cleaned_data['text']}"


def _add_note(request: HttpRequest, player: User, form: forms.NoteForm) -> str:
    Note.objects.create(player=player, author=signed_in(request), text=form.cleaned_data["text"])
    return f"Added a note: {form.cleaned_data['text']}"


def _suspend(request: HttpRequest, player: User, form: forms.SuspensionForm) -> str:
    suspensions.suspend(player, form.cleaned_data["reason"], form.until)
    return f"Suspended {suspensions.length(player)}: {player.suspended_for}"


def _lift(request: HttpRequest, player: User, form: forms.LiftingForm) -> str:
    suspensions.lift(player)
    return f"Lifted the suspension: {form.cleaned_data['reason']}"


ACTIONS = {
    "notice": Action("Send a notice", forms.NoticeForm, _send_notice, "Notice sent to"),
    "note": Action("Add a note", forms.NoteForm, _add_note, "Note added for", "desk.add_note"),
    "suspend": Action("Suspend", forms.SuspensionForm, _suspend, "Suspended"),
    "restore": Action("Lift the suspension", forms.LiftingForm, _lift, "Let back in:"),
}
