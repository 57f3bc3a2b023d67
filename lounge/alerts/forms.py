from cryptography.hazmat.primitives.asymmetric.ec import SECP256R1, EllipticCurvePublicKey
from django import forms
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from django.utils.translation import gettext as _

from lounge.alerts import push
from lounge.alerts.models import Kind

AUTH_BYTES = 16


class SubscriptionForm(forms.Form):
    """What a browser's `PushSubscription` holds, and the kind of alert that was offered."""

    endpoint = forms.CharField(max_length=2000)
    p256dh = forms.CharField(max_length=100)
    auth = forms.CharField(max_length=30)
    kind = forms.ChoiceField(choices=Kind.choices, required=False)

    def clean(self) -> None:
        if self.errors or not self._read_keys():
            raise forms.ValidationError(_("This browser did not say where to send its alerts."))
        if not push.service_of(self.cleaned_data["endpoint"]):
            raise forms.ValidationError(_("This lounge cannot send alerts to this browser."))

    def _read_keys(self) -> bool:
        given = self.cleaned_data
        try:
            keys = {name: urlsafe_base64_decode(given[name]) for name in ("p256dh", "auth")}
            EllipticCurvePublicKey.from_encoded_point(SECP256R1(), keys["p256dh"])
        except ValueError:
            return False
        given.update({name: urlsafe_base64_encode(key) for name, key in keys.items()})
        return len(keys["auth"]) == AUTH_BYTES
