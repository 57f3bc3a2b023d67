from django.contrib.auth.models import AbstractUser
from django.db import models


class User(AbstractUser):
    is_guest = models.BooleanField(default=False)
    avatar = models.CharField(max_length=16, blank=True)

    @property
    def name(self) -> str:
        """What other players see."""
        return self.username
