from random import sample
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext

from accounts.models import User
from lounge.lib.phrases import stored
from lounge.solo.lineups import HOUSE, Lineup
from lounge.tables.forms.new_table import USUAL_SIZE, NewTableForm
from lounge.tables.models import RulePreset, SavedRules


class RecipientForm(forms.Form):
    to = forms.ModelChoiceField(
        User.objects.filter(is_active=True),
        required=False,
        widget=forms.HiddenInput,
        error_messages={"invalid_choice": gettext_lazy("That player is no longer here.")},
    )


class DealForm(RecipientForm, NewTableForm):
    """What Play now asks, with a member's saved rules and a recipient. Every field is optional."""

    public = rated = None  # type: ignore[assignment]
    saved = forms.ModelChoiceField(
        SavedRules.objects.none(),
        label=gettext_lazy("Or your saved rules"),
        required=False,
        error_messages={"invalid_choice": gettext_lazy("Those are not among your saved rules.")},
    )
    field_order = ["rules", "saved"]

    def __init__(self, user: User | None, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        rules: Any = self.fields["rules"]
        self.presets = [one for one in RulePreset.objects.offered() if one.rules.match == "single"]
        # Only the menu is narrowed, so that a match's rules are refused with the reason.
        rules.widget.choices = [(preset.slug, stored(preset.name)) for preset in self.presets]
        saved: Any = self.fields["saved"]
        saved.queryset = SavedRules.objects.filter(owner=user and user.pk)
        if not saved.queryset.exists():
            saved.widget = forms.HiddenInput()

    def clean(self) -> dict[str, Any]:
        chosen = self.cleaned_data
        if self.errors:
            return chosen
        source = chosen["saved"] or chosen["rules"] or next(iter(self.presets), None)
        if source is None:
            raise forms.ValidationError(_("No rule set of one round is on offer just now."))
        most = source.rules.max_players
        blanks = {"rules": stored(source.name), "most": most}
        if source.rules.match != "single":
            text = _("%(rules)s takes several rounds. Choose rules that take one.")
            raise forms.ValidationError(text % blanks)
        seats = chosen["seats"] or min(USUAL_SIZE, most)
        if seats > most:
            text = ngettext(
                "%(rules)s is for at most %(count)s player.",
                "%(rules)s is for at most %(count)s players.",
                most,
            )
            raise forms.ValidationError(text % {"rules": blanks["rules"], "count": most})
        preset = source.preset if isinstance(source, SavedRules) else source
        chosen["lineup"] = Lineup(
            preset.slug if preset else "",
            chosen["level"] or "normal",
            tuple(sample(HOUSE, seats - 1)),
            named_rules=(source.name, source.rules),
        )
        return chosen
