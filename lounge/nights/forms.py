from collections.abc import Iterable
from datetime import datetime, timedelta
from typing import Any, NamedTuple
from zoneinfo import ZoneInfo

from django import forms
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from accounts import zones
from accounts.forms import Form
from accounts.models import User
from lounge.lib.fields import LineField, MomentField
from lounge.nights import attendance, joining
from lounge.nights.models import MOST_ROUNDS, USUAL_ROUNDS, Night
from lounge.nights.pairing import FULL_TABLE
from lounge.tables.models import RulePreset, SavedRules
from whot import Rules

USUAL_RULES, USUAL_CLOCK = "tender", 20
CLOCKS = (10, 15, 20, 30, 45)
# Somebody who picks the present minute may take a while over the rest of the form.
JUST_PAST = timedelta(minutes=5)
FARTHEST = timedelta(days=366)


class RuleSet(NamedTuple):
    name: str
    preset: RulePreset
    rules: Rules
    slug: str
    blurb: str
    local_words: bool = False


def rule_sets(user: User | None) -> dict[str, RuleSet]:
    """The single-round sets that seat four: the presets, the usual one first, and their own."""
    presets = list(RulePreset.objects.offered())
    found = [RuleSet(one.name, one, one.rules, one.slug, one.blurb) for one in presets]
    found.sort(key=lambda one: one.slug != USUAL_RULES)
    if user and presets:
        for own in SavedRules.objects.filter(owner=user).select_related("preset"):
            blurb, preset = _("Your own saved rules."), own.preset or presets[0]
            slug, local_words = f"own:{own.pk}", bool(own.local_words)
            found.append(RuleSet(own.name, preset, own.rules, slug, blurb, local_words))
    return {
        one.slug: one
        for one in found
        if one.rules.match == "single" and one.rules.max_players >= FULL_TABLE
    }


def check_name(name: str) -> str:
    if not any(map(str.isalnum, name)):
        raise forms.ValidationError(_("Give the night a name, with a letter or a number in it."))
    return name


def check_start(at: datetime | None) -> None:
    if at and at < timezone.now() - JUST_PAST:
        raise forms.ValidationError(
            _("That time has passed. Choose a later one, or leave it empty.")
        )
    if at and at > timezone.now() + FARTHEST:
        raise forms.ValidationError(_("Choose a time within a year from now."))


def set_rules(night: Night, chosen: RuleSet, clock: int) -> None:
    night.preset, night.rules_name = chosen.preset, chosen.name
    night.settings = chosen.rules.but(turn_seconds=clock).to_stored()
    night.local_words = chosen.local_words


def clocks(seconds: Iterable[int] = CLOCKS) -> list[tuple[int, str]]:
    return [(one, _("%(seconds)s s a turn") % {"seconds": one}) for one in seconds]


def _rounds_refusal() -> str:
    return ngettext(
        "A night has 1 to %(most)s round.", "A night has 1 to %(most)s rounds.", MOST_ROUNDS
    ) % {"most": MOST_ROUNDS}


def rounds_field() -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=gettext_lazy("Rounds"),
        choices=[(count, count) for count in range(1, MOST_ROUNDS + 1)],
        coerce=int,
        required=False,
        initial=USUAL_ROUNDS,
        error_messages={"invalid_choice": lazy(_rounds_refusal, str)()},
    )


def clock_field(**options: Any) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(choices=clocks, coerce=int, initial=USUAL_CLOCK, **options)


class NightForm(Form):
    """Every field but the name may be left out."""

    name = LineField(
        label=pgettext_lazy("of a night", "Name"),
        max_length=60,
        widget=forms.TextInput(
            {"placeholder": gettext_lazy("Friday Whot at the office"), "autocomplete": "off"}
        ),
        error_messages={"required": gettext_lazy("Give the night a name.")},
    )
    starts = MomentField(label=gettext_lazy("Starts"), required=False)
    rounds = rounds_field()
    rules = forms.ChoiceField(
        label=gettext_lazy("Rules"),
        required=False,
        initial=USUAL_RULES,
        error_messages={
            "invalid_choice": gettext_lazy("Choose a single-round rule set that seats four.")
        },
    )
    clock = clock_field(label=gettext_lazy("Clock"), required=False)
    listed = forms.BooleanField(
        label=gettext_lazy("List it in the lounge, for anyone to join"), required=False
    )
    rated = forms.BooleanField(
        label=gettext_lazy("Rated: its rounds move members’ ratings"), required=False
    )
    # The browser's time zone, in which `starts` was chosen.
    zone = forms.CharField(required=False, widget=forms.HiddenInput)

    def __init__(self, organiser: User | None, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.organiser, self._sets = organiser, rule_sets(organiser)
        field = self.fields["rules"]
        assert isinstance(field, forms.ChoiceField)
        field.choices = [(key, one.name) for key, one in self._sets.items()]
        self._zone = zones.named(self.data.get("zone") or timezone.get_default_timezone_name())
        # When the form is sent again, its time is read in the zone that it showed.
        shown = self._zone or timezone.get_default_timezone()
        if self.is_bound:
            self.data = {**dict(self.data.items()), "zone": str(shown)}
        self.fields["starts"].help_text = format_html(
            _("<span data-zone>{zone}</span> time. Leave it empty to start when you say."),
            zone=shown,
        )

    @property
    def rule_sets(self) -> list[RuleSet]:
        return list(self._sets.values())

    def full_clean(self) -> None:
        with timezone.override(self._zone):
            super().full_clean()

    def clean_name(self) -> str:
        return check_name(self.cleaned_data["name"])

    def clean_starts(self) -> datetime | None:
        at: datetime | None = self.cleaned_data["starts"]
        # A time that came with an offset needs no named zone.
        if at and self._zone is None and isinstance(at.tzinfo, ZoneInfo):
            raise forms.ValidationError(
                _("The lounge does not know your time zone. Give the start in %(zone)s time.")
                % {"zone": at.tzinfo}
            )
        check_start(at)
        return at

    def clean_rules(self) -> RuleSet:
        if not self._sets:
            raise forms.ValidationError(_("No rule set is on offer just now."))
        first = next(iter(self._sets.values()))
        return self._sets.get(self.cleaned_data["rules"] or USUAL_RULES, first)

    def clean_rated(self) -> bool:
        chosen, rated = self.cleaned_data.get("rules"), bool(self.cleaned_data["rated"])
        if rated and chosen and chosen.rules != chosen.preset.rules:
            raise forms.ValidationError(
                _("Your own rules cannot be rated. Choose a ready-made set.")
            )
        return rated

    def save(self) -> Night:
        chosen = self.cleaned_data
        night = Night(
            name=chosen["name"],
            organiser=self.organiser,
            starts_at=chosen["starts"],
            due_at=chosen["starts"],
            zone=chosen["zone"],
            rounds=chosen["rounds"] or USUAL_ROUNDS,
            listed=chosen["listed"],
            rated=chosen["rated"],
        )
        set_rules(night, chosen["rules"], chosen["clock"] or USUAL_CLOCK)
        night.save()
        return night


class JoinForm(joining.JoinForm):
    def __init__(self, night: Night, *args: Any) -> None:
        super().__init__(*args)
        self.night = night

    def check_distinct(self, name: str) -> None:
        attendance.check_name(self.night, name, self.user)

    def join(self, user: User) -> None:
        attendance.join(self.night, user)
