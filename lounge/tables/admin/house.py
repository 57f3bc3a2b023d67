from __future__ import annotations

from django import forms
from django.contrib import admin
from django.http import HttpRequest

from accounts import names
from accounts.forms import NameField
from accounts.models import User
from lounge.lib.admin import NoDeleteAdmin
from lounge.tables.admin.namesakes import has_namesake
from lounge.tables.models import HousePlayer


class HousePlayerForm(forms.ModelForm[HousePlayer]):
    name = NameField(max_length=HousePlayer._meta.get_field("name").max_length)

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if name == self.instance.name:
            return name
        names.validate(name)
        names.validate_unofficial(name)
        if has_namesake(self.instance, name, HousePlayer.objects.all()):
            raise forms.ValidationError("Another house player has that name, or one like it.")
        if (User.objects.named(name) | User.objects.passing_for(name)).exists():
            raise forms.ValidationError("A member has that name, or one like it.")
        return name


@admin.register(HousePlayer)
class HousePlayerAdmin(NoDeleteAdmin[HousePlayer]):
    """There are just enough to fill the biggest table, so they are renamed and never replaced."""

    form = HousePlayerForm
    fields = ["name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
