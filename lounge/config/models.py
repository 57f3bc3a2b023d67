import logging
from datetime import timedelta

from django.conf import settings
from django.db import models
from django.utils import timezone

from accounts import sessions

logger = logging.getLogger(__name__)

# Long enough for every other process to be restarted.
FALLBACK_FOR = timedelta(days=1)


class SiteKey(models.Model):
    """The generated secret key, in one row, where every process and every backup finds it."""

    key = models.TextField()
    # When WHOT_SECRET_KEY took its place.
    replaced_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return "The site's key"

    @staticmethod
    def adopt() -> None:
        """Choose the keys that this process uses, and sign the sessions with the current one."""
        rows = SiteKey.objects.all()
        if not settings.WHOT_SECRET_KEY:
            # The first process to use a database stores its generated key there.
            stored, _ = rows.get_or_create(pk=1, defaults={"key": settings.SECRET_KEY})
            settings.SECRET_KEY = stored.key
            rows.exclude(replaced_at=None).update(replaced_at=None)
        elif old := rows.exclude(replaced_at__lt=timezone.now() - FALLBACK_FOR).first():
            settings.SECRET_KEY_FALLBACKS = [*settings.SECRET_KEY_FALLBACKS, old.key]
        if settings.SECRET_KEY_FALLBACKS and (signed := sessions.resign_all()):
            logger.info("Signed %d sessions with the new secret key", signed)
        if settings.WHOT_SECRET_KEY:
            rows.filter(replaced_at=None).update(replaced_at=timezone.now())
