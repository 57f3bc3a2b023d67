from django import forms
from django.utils.translation import gettext_lazy

from accounts.models import User


class PersonForm(forms.Form):
    """The person whom a button names."""

    person = forms.ModelChoiceField(User.objects.all())


class TermsForm(forms.Form):
    """What a quick match or a challenge asks. With nothing ticked it is rated, for any number."""

    head_to_head = forms.BooleanField(required=False)
    unrated = forms.BooleanField(required=False)

    def ticks(self) -> dict[str, bool]:
        self.is_valid()
        return self.cleaned_data


class SearchForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Find by name"), required=False, max_length=60)
