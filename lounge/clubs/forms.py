from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import zones
from accounts.forms import Form
from accounts.models import User
from lounge.clubs import people
from lounge.clubs.models import LONGEST_NAME, LONGEST_REASON, Club
from lounge.lib.fields import LineField, MomentField
from lounge.lib.limits import RateLimit
from lounge.lib.phrases import stored
from lounge.nights import forms as night_forms
from lounge.nights import joining
from lounge.nights.forms import RuleSet
from lounge.nights.models import USUAL_ROUNDS, Night

OWN_RULES = "club"
JOININGS = RateLimit("club-joinings", 30, 60 * 60)


def check_name(name: str) -> str:
    if not any(map(str.isalnum, name)):
        raise forms.ValidationError(_("Give the club a name, with a letter or a number in it."))
    return name


class ClubForm(Form):
    name = LineField(
        label=gettext_lazy("The club’s name"),
        max_length=LONGEST_NAME,
        widget=forms.TextInput({"autocomplete": "off"}),
        error_messages={"required": gettext_lazy("Give the club a name.")},
    )

    def clean_name(self) -> str:
        return check_name(self.cleaned_data["name"])


class JoinForm(joining.JoinForm):
    """Someone who has no name yet must give one."""

    def __init__(self, club: Club, user: User | None, *args: Any) -> None:
        super().__init__(user, *args)
        self.club = club
        self.fields["name"].required = user is None or user.is_nameless
        self.fields["name"].error_messages["required"] = _("Give the name that they know you by.")
        self.initial["name"] = user.nickname if user else ""

    def check_distinct(self, name: str) -> None:
        people.check_name(self.club, name, self.user)

    def join(self, user: User) -> None:
        JOININGS.check(user.pk)
        people.join(self.club, user)


class OrganiserForm(Form):
    def __init__(self, club: Club, organiser: User, *args: Any) -> None:
        super().__init__(*args)
        self.club = club


class RulesForm(OrganiserForm):
    """A choice of the presets, this organiser's saved sets and the club's own rules."""

    rules = forms.ChoiceField(label=gettext_lazy("Rules"), required=False)

    def __init__(self, club: Club, organiser: User, *args: Any) -> None:
        super().__init__(club, organiser, *args)
        table, sets = club.new_table(), night_forms.rule_sets(organiser)
        self.own = next((key for key, one in sets.items() if self._is_own(one)), OWN_RULES)
        own = RuleSet(table.rules_name, club.preset, table.rules, self.own, "", club.local_words)
        self.sets = {self.own: own} | sets
        _offer(self.fields["rules"], [(key, stored(one.name)) for key, one in self.sets.items()])

    def clean_rules(self) -> RuleSet:
        return self.sets[self.cleaned_data["rules"] or self.own]

    def _is_own(self, one: RuleSet) -> bool:
        changes = one.rules.changes_from(self.club.new_table().rules)
        is_alike = (one.preset, one.local_words) == (self.club.preset, self.club.local_words)
        return is_alike and changes.keys() <= {"turn_seconds"}


class SettingsForm(RulesForm, ClubForm):
    clock = forms.TypedChoiceField(label=gettext_lazy("Clock"), coerce=int, required=False)
    zone = forms.ChoiceField(
        label=gettext_lazy("Time zone"),
        help_text=gettext_lazy("Months end, and nights are set, by this clock."),
        required=False,
    )
    approves = forms.BooleanField(
        label=gettext_lazy("An organiser lets each new person in"), required=False
    )

    def __init__(self, club: Club, *args: Any) -> None:
        super().__init__(club, *args)
        clock = club.house_rules.get("turn_seconds")
        clocks = sorted({*night_forms.CLOCKS, *filter(None, [clock])})
        lived_in = club.people.inside().values_list("user__time_zone", flat=True)
        named = {club.zone, timezone.get_default_timezone_name(), *lived_in}
        near = sorted(filter(None, map(zones.named, named)), key=zones.city)
        far = [zone for zone in zones.everywhere() if zone.key not in named]
        groups = (_("Nearest to your people"), near), (_("Everywhere else"), far)
        _offer(
            self.fields["zone"],
            [(title, [(zone.key, zones.city(zone)) for zone in group]) for title, group in groups],
        )
        _offer(self.fields["clock"], [("", _("As the rules say")), *night_forms.clocks(clocks)])
        self.initial = {"name": club.name, "zone": club.zone, "approves": club.approves}
        self.initial |= {"rules": self.own, "clock": clock}

    def clean_zone(self) -> str:
        zone: str = self.cleaned_data["zone"] or self.club.zone
        if Club(zone=zone).this_month != self.club.this_month:
            raise forms.ValidationError(_("It is another month there. Change it tomorrow."))
        return zone

    @property
    def chosen(self) -> dict[str, Any]:
        """Fields of the club."""
        data = self.cleaned_data
        preset, rules = data["rules"].preset, data["rules"].rules
        clock = data["clock"] or preset.rules.turn_seconds
        house_rules = rules.but(turn_seconds=clock).changes_from(preset.rules)
        plain = {name: data[name] for name in ("name", "zone", "approves")}
        local_words = data["rules"].local_words
        return plain | {"preset": preset, "house_rules": house_rules, "local_words": local_words}


class StartForm(OrganiserForm):
    """When a night starts, by the club's clock."""

    starts = MomentField(
        label=gettext_lazy("Starts"),
        error_messages={"required": gettext_lazy("Choose a day and a time.")},
    )
    weekly = forms.BooleanField(label=gettext_lazy("Move the later weeks too"), required=False)

    def __init__(self, club: Club, *args: Any) -> None:
        super().__init__(club, *args)
        self.fields["starts"].help_text = _("%(city)s time.") % {"city": zones.city(club.tzinfo)}

    def full_clean(self) -> None:
        with timezone.override(self.club.tzinfo):
            super().full_clean()

    def clean_starts(self) -> datetime:
        at: datetime = self.cleaned_data["starts"]
        if at < timezone.now() - night_forms.JUST_PAST:
            raise forms.ValidationError(_("That time has passed. Choose a later one."))
        night_forms.check_start(at)
        return at


class NightForm(RulesForm, StartForm):
    weekly = forms.BooleanField(label=gettext_lazy("Every week"), required=False, initial=True)
    rounds = night_forms.rounds_field()

    @property
    def night(self) -> Night:
        data = self.cleaned_data
        repeat = Night.Repeat.WEEKLY if data["weekly"] else Night.Repeat.ONCE
        night = Night(
            starts_at=data["starts"], repeat=repeat, rounds=data["rounds"] or USUAL_ROUNDS
        )
        clock = self.club.new_table().rules.turn_seconds or night_forms.USUAL_CLOCK
        night_forms.set_rules(night, data["rules"], clock)
        return night


class StrikeForm(Form):
    reason = LineField(
        label=gettext_lazy("Why? The whole club will read this."),
        max_length=LONGEST_REASON,
        error_messages={"required": gettext_lazy("Give a reason.")},
    )


def _offer(field: forms.Field, choices: list[tuple[Any, Any]]) -> None:
    assert isinstance(field, forms.ChoiceField)
    field.choices = choices
