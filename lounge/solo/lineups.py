"""The rules and opponents of a game that is the same for everyone. No database is needed here."""

from typing import NamedTuple

from django.utils.translation import ngettext

from lounge.rulesets import rulebook
from whot import Rules
from whot.declaration import Row

# The house players by their avatars, which stay the same when staff rename them.
TITI = "Madam Titi"
EMEKA = "Bros Emeka"
FUNMI = "Sisi Funmi"
LUDO = "Baba Ludo"
BINTA = "Hajiya Binta"
TAMUNO = "Oga Tamuno"
EKAETTE = "Aunty Ekaette"
HOUSE = (TITI, EMEKA, FUNMI, LUDO, BINTA, TAMUNO, EKAETTE)


class Lineup(NamedTuple):
    preset: str
    """One of the engine's own presets, which staff can neither edit nor retire."""
    level: str
    opponents: tuple[str, ...]
    knockout_at: int | None = None
    """A lower limit than the preset's, for a shorter match."""
    named_rules: tuple[str, Rules] | None = None
    """A name and rules that take the place of the preset's."""

    @property
    def rules(self) -> Rules:
        if self.named_rules:
            return self.named_rules[1]
        rules = Rules.preset(self.preset)
        return rules.but(knockout_at=self.knockout_at) if self.knockout_at else rules

    @property
    def rules_name(self) -> str:
        if self.named_rules:
            return self.named_rules[0]
        name = self.preset.replace("-", " ").title()
        return f"{name}, out at {self.knockout_at}" if self.knockout_at else name

    @property
    def surprises(self) -> list[Row]:
        """How its rules differ from Naija Classic."""
        return rulebook.differences(self.rules, Rules())

    @property
    def opposition(self) -> str:
        count = len(self.opponents)
        texts = {
            "easy": ngettext("%(count)s easy", "%(count)s easy", count),
            "normal": ngettext("%(count)s normal", "%(count)s normal", count),
            "master": ngettext("%(count)s master", "%(count)s masters", count),
        }
        return texts[self.level] % {"count": count}

    @property
    def seats(self) -> int:
        return 1 + len(self.opponents)
