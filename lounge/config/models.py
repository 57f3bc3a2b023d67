from django.conf import settings
from django.db import models


class SiteKey(models.Model):
    """The generated secret key, in one row, where every process and every backup finds it.

    A guest is nothing but a session signed with it, so a new key would lose them all.
    """

    key = models.TextField()

    def __str__(self) -> str:
        return "The site's key"

    @staticmethod
    def adopt() -> None:
        """Use the stored key. The first process to meet a database gives it its own."""
        if not settings.WHOT_SECRET_KEY:
            stored, _ = SiteKey.objects.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
            settings.SECRET_KEY = stored.key
