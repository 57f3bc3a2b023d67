"""A host sets the rules of their table."""

from __future__ import annotations

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.guests import signed_in
from accounts.models import User
from lounge.lib.errors import RefusedError
from lounge.tables import seating
from lounge.tables.forms.house_rules import HouseRulesForm, presets_for, set_by_staff
from lounge.tables.models import RulePreset, SavedRules, Table
from lounge.tables.seating import editing
from lounge.tables.views.decorators import table_view
from whot import house
from whot.rules import TABLE_SIZES

# Marks an address that holds a whole form, which is shown again but not applied.
EDITED = "edited"


@require_http_methods(["GET", "HEAD", "POST"])
@table_view
def change(request: HttpRequest, table: Table) -> HttpResponse:
    posted = request.method == "POST"
    host = _setter(request, table)
    if table.in_play and not posted:
        raise RefusedError(_("The rules cannot change once the cards are dealt"))
    editing.begin(table, host.pk)
    if "sign_up" in request.POST:
        return redirect(reverse("accounts:signup", query={"next": _with_edits(request, table)}))
    if "start_again" in request.POST:
        choices = {name: request.POST.get(name, "") for name in ("seats", "level", "local_words")}
        return redirect(
            reverse("tables:rules", args=[table.code], query=request.GET.dict() | choices)
        )
    presets, saved_sets = list(presets_for(table)), list(host.saved_rules.all())
    start = _starting_point(request, presets, saved_sets)
    if isinstance(start, SavedRules):
        preset = next((one for one in presets if one.pk == start.preset_id), table.preset)
    else:
        preset = start or table.preset
    seats, level = _seats_and_level(request, table)
    form = HouseRulesForm(
        request.POST if posted else request.GET if EDITED in request.GET else None,
        table=table,
        host=host,
        preset=preset,
        rules=(start or table).rules,
        # A saved set's `max_players` is only the size of the table that it was saved at.
        seats=min(seats, start.rules.max_players) if isinstance(start, RulePreset) else seats,
        level=level,
    )
    form.initial["local_words"] = _local_words(request, table, start)
    if posted and form.is_valid():
        try:
            _apply(form)
        except RefusedError as refusal:
            form.add_error(None, f"{refusal}.")
        else:
            return redirect(table)
    context = {
        "table": table,
        "form": form,
        "presets": presets,
        "saved_sets": saved_sets,
        "start": start or table.preset,
        "fixed_seats": set_by_staff(table),
    }
    return render(request, "tables/rules/change.html", context, status=400 if posted else 200)


@require_POST
@table_view
def forget(request: HttpRequest, table: Table, number: int) -> HttpResponse:
    user = signed_in(request)
    if saved := user and user.saved_rules.filter(pk=number).first():
        saved.delete()
        messages.info(request, _("Deleted %(name)s.") % {"name": saved.name})
    return redirect(_with_edits(request, table))


def _with_edits(request: HttpRequest, table: Table) -> str:
    """The form's address with whatever was posted from it, so that coming back loses nothing."""
    edits = {name: request.POST.getlist(name) for name in HouseRulesForm.base_fields}
    query = edits | {"from": edits["preset"], EDITED: ["1"]} if edits["preset"] else {}
    return reverse("tables:rules", args=[table.code], query=query)


def _setter(request: HttpRequest, table: Table) -> User:
    user = signed_in(request)
    if table.closed_at:
        raise RefusedError(seating.CLOSED)
    if table.rules_locked:
        raise RefusedError(_("The rules at this table are fixed"))
    if user is None or not table.lets_set_rules(user.pk):
        if table.owner_id:
            raise RefusedError(_("Only the owner of this table can change the rules"))
        raise RefusedError(_("Only the host can change the rules"))
    return user


def _starting_point(
    request: HttpRequest, presets: list[RulePreset], saved_sets: list[SavedRules]
) -> RulePreset | SavedRules | None:
    """The preset or saved set that the address asks for."""
    slug, number = request.GET.get("from"), request.GET.get("saved")
    preset = next((preset for preset in presets if preset.slug == slug), None)
    return preset or next((saved for saved in saved_sets if str(saved.pk) == number), None)


def _seats_and_level(request: HttpRequest, table: Table) -> tuple[int, str]:
    """These are not in a rule set, so the query string keeps them when another set is chosen."""
    sizes = {str(size): size for size in TABLE_SIZES}
    level = request.GET.get("level", "")
    return (
        sizes.get(request.GET.get("seats", ""), table.size),
        level if level in house.LEVELS else table.house_level,
    )


def _local_words(request: HttpRequest, table: Table, start: RulePreset | SavedRules | None) -> bool:
    if isinstance(start, SavedRules) and start.local_words is not None:
        return start.local_words
    return bool(request.GET.get("local_words", table.local_words))


@transaction.atomic
def _apply(form: HouseRulesForm) -> None:
    chosen, host = form.cleaned_data, form.host
    preset = chosen["preset"]
    seating.set_rules(
        form.table,
        host,
        preset,
        form.rules,
        chosen["seats"],
        chosen["level"],
        chosen["local_words"],
    )
    if name := chosen.get("save_as"):
        stored, local_words = form.rules.to_stored(), chosen["local_words"]
        kept = {"preset": preset, "settings": stored, "local_words": local_words}
        SavedRules.objects.update_or_create(owner=host, name=name, defaults=kept)
