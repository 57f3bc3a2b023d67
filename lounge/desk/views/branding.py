"""The staff's page for the lounge's own name, welcome, logo and accent colour."""

import re
from hashlib import sha256

from django import forms
from django.contrib import admin, messages
from django.contrib.auth.decorators import permission_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods
from PIL import ImageColor

from lounge.desk import log
from lounge.lib import uploads
from lounge.lib.brand import accents, logos
from lounge.lib.brand.models import TOPIC, USUAL_NAME, Brand, Picture
from lounge.lib.fields import LineField
from lounge.lib.idempotency import idempotent
from lounge.lib.queues import SLOW_WORK
from lounge.lib.views import posted
from lounge.realtime import process
from lounge.realtime.messages import Changed


class BrandForm(forms.Form):
    name = LineField(max_length=30, required=False, help_text=f"If empty, it is {USUAL_NAME}.")
    welcome = LineField(
        max_length=100,
        required=False,
        label="Line of welcome",
        help_text="It shows on the front page and in link previews.",
    )
    accent = LineField(
        max_length=30,
        required=False,
        label="Accent colour",
        help_text="Such as #e8a33d or coral. It colours the name, and is darkened for daylight.",
    )
    logo = forms.FileField(
        required=False,
        widget=forms.FileInput({"accept": "image/jpeg,image/png,image/webp"}),
        help_text=f"A JPEG, PNG or WebP of up to {uploads.LARGEST_FILE // 10**6} MB.",
    )
    remove_logo = forms.BooleanField(required=False, label="Remove the logo")

    def clean_accent(self) -> str:
        if not (typed := self.cleaned_data["accent"].replace(" ", "")):
            return ""
        try:
            channels = ImageColor.getrgb(re.sub("(?i)^(?=[0-9a-f]+$)", "#", typed))
            colour = f"#{bytes(channels[:3]).hex()}"
        except ValueError:
            raise forms.ValidationError("That is not a colour. Write one like #e8a33d.") from None
        if (lighter := accents.by_night(colour)) != colour:
            raise forms.ValidationError(
                f"That is too dark to read on the lounge’s indigo. The nearest that can be read is "
                f"{lighter}."
            )
        return colour

    def clean_logo(self) -> dict[str, bytes]:
        if not (upload := self.cleaned_data["logo"]):
            return {}
        if upload.size > uploads.LARGEST_FILE:
            raise forms.ValidationError("That file is too large. Choose a smaller copy.")
        with SLOW_WORK.turn():
            return logos.pictures(upload)

    @transaction.atomic
    def save(self) -> Brand:
        given = self.cleaned_data
        values = {"own_name": given["name"], "welcome": given["welcome"], "accent": given["accent"]}
        if is_replaced := given["logo"] or given["remove_logo"]:
            drawn = b"".join(given["logo"].values())
            values["logo_digest"] = sha256(drawn).hexdigest()[:12] if drawn else ""
        # This locks the row, so two who save at once replace the pictures in turn.
        brand, _ = Brand.objects.update_or_create(pk=1, defaults=values)
        if is_replaced:
            Picture.objects.all().delete()
            Picture.objects.bulk_create(Picture(*one) for one in given["logo"].items())
        return brand


@idempotent
@admin.site.admin_view
@permission_required("brand.change_brand", raise_exception=True)
@require_http_methods(["GET", "HEAD", "POST"])
def change(request: HttpRequest) -> HttpResponse:
    brand = Brand.objects.first() or Brand()
    form = BrandForm(
        posted(request),
        request.FILES or None,
        initial={"name": brand.own_name, "welcome": brand.welcome, "accent": brand.accent},
    )
    if form.is_valid():
        Brand.current = form.save()
        process.publish(TOPIC, Changed())
        log.write(request, Brand.current, "Changed the name, welcome, colour or logo.")
        messages.success(request, "Saved. Players see it on their next page.")
        return redirect(request.path)
    if request.FILES and "logo" not in form.errors:
        form.add_error(
            "logo", "Choose the logo again: a browser forgets it when a form is refused."
        )
    if not brand.logo_digest:
        del form.fields["remove_logo"]
    context = admin.site.each_context(request)
    context |= {"title": "Name and logo", "form": form, "brand": brand}
    return uploads.permit(request, render(request, "admin/desk/brand.html", context))
