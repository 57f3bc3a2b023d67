from django.db import models


class SiteKey(models.Model):
    """The generated secret key, in one row, where every process and every backup finds it.

    A guest is nothing but a session signed with it, so a new key would lose them all.
    """

    key = models.TextField()

    def __str__(self) -> str:
        return "The site's key"
