from django import forms

from accounts.models import User


class PersonForm(forms.Form):
    """Whom a button is about."""

    person = forms.ModelChoiceField(User.objects.all())


class SearchForm(forms.Form):
    name = forms.CharField(label="Find by name", required=False, max_length=60)
