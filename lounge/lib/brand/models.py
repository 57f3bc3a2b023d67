from __future__ import annotations

from typing import ClassVar
from zlib import crc32

from django.db import models
from django.templatetags.static import static
from django.urls import reverse

USUAL_NAME = "Whot Lounge"
TOPIC = "brand"


class Brand(models.Model):
    """At most one row. Read `Brand.current`, which costs no query."""

    own_name = models.CharField(max_length=30, blank=True)
    welcome = models.CharField(max_length=100, blank=True)
    accent = models.CharField(max_length=7, blank=True)
    # Of the logo's pictures, or empty if there is no logo.
    logo_digest = models.CharField(max_length=12, blank=True)

    current: ClassVar[Brand]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def reload(cls) -> None:
        cls.current = cls.objects.first() or cls()

    @property
    def name(self) -> str:
        return self.own_name or USUAL_NAME

    @property
    def icon(self) -> str:
        """The header, the tab and the manifest share a logo's icon, so a phone fetches it once."""
        return self._picture("icon-192.webp", usual="icon.svg")

    @property
    def small_icon(self) -> str:
        return self._picture("icon-192.png")

    @property
    def large_icon(self) -> str:
        return self._picture("icon-512.png")

    @property
    def preview(self) -> str:
        return self._picture("preview.jpg")

    @property
    def digest(self) -> str:
        """For the address of anything that shows the brand and that browsers keep."""
        own = self.own_name + self.welcome + self.accent + self.logo_digest
        return f"{crc32(own.encode()):x}" if own else ""

    @property
    def manifest(self) -> str:
        return reverse("manifest") + (f"?{self.digest}" if self.digest else "")

    @property
    def stylesheet(self) -> str:
        """A file, since the content security policy allows no style in a page."""
        return f"{reverse('accent')}?{self.accent[1:]}"

    def _picture(self, name: str, usual: str = "") -> str:
        if self.logo_digest:
            return f"{reverse('logo', args=[name])}?{self.logo_digest}"
        return static(f"img/{usual or name}")


Brand.current = Brand()


class Picture(models.Model):
    """The logo, at one size. The file that was uploaded is not kept."""

    name = models.CharField(max_length=20, primary_key=True)
    data = models.BinaryField()

    def __str__(self) -> str:
        return self.name
