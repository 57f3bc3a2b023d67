from django.db import models
from django.utils import timezone


class Outgoing(models.Model):
    """A message that has yet to go. Its row is deleted once it has gone or been given up."""

    kind = models.CharField(max_length=40)
    # Of one kind, only one message with a key waits at a time.
    key = models.TextField()
    values = models.JSONField(default=dict)
    tries = models.PositiveIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now, db_index=True)
    expires_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["kind", "key"], name="waits_once")]

    def __str__(self) -> str:
        return f"Outgoing {self.kind} {self.pk}"
