from __future__ import annotations

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from accounts import names
from accounts.models import User
from lounge.tables.admin.base import LoungeAdmin
from lounge.tables.models import HousePlayer

# A name that staff give the house is the house's from then on.
names.reservers.append(lambda: HousePlayer.objects.values_list("name", flat=True))


class HousePlayerForm(forms.ModelForm[HousePlayer]):
    def clean_name(self) -> str:
        name = names.tidy(self.cleaned_data["name"])
        names.validate(name)
        others = HousePlayer.objects.exclude(pk=self.instance.pk)
        if any(names.key(other.name) == names.key(name) for other in others):
            raise forms.ValidationError("Another house player has that name.")
        if User.objects.named(name).exists():
            raise forms.ValidationError("A member has that name.")
        return name


@admin.register(HousePlayer)
class HousePlayerAdmin(LoungeAdmin[HousePlayer]):
    """There are just enough to fill the biggest table, so they are renamed and never replaced."""

    form = HousePlayerForm
    fields = ["name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
