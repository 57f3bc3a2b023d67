"""The table of challenges becomes the table of every request, so each challenge keeps its id."""

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

OUTCOMES = [(name, name.title()) for name in ("accepted", "declined", "withdrawn", "expired")]


def reference(to: str) -> models.ForeignKey:  # type: ignore[type-arg]
    return models.ForeignKey(to, models.CASCADE, null=True, blank=True, related_name="+")


class Migration(migrations.Migration):
    dependencies = [
        ("hall", "0005_drop_invitation_place"),
        # Its notices are converted while challenges still have their old name.
        ("accounts", "0010_drop_notice_sentences"),
    ]

    operations = [
        migrations.RenameModel("Challenge", "Request"),
        migrations.AlterField("request", "sender", reference(settings.AUTH_USER_MODEL)),
        migrations.AlterField("request", "table", reference("tables.table")),
        migrations.AddField(
            "request",
            "kind",
            models.CharField(max_length=40, default="challenge"),
            preserve_default=False,
        ),
        migrations.AddField("request", "about", models.CharField(max_length=255, blank=True)),
        migrations.AddField("request", "details", models.JSONField(default=dict)),
        migrations.AddField(
            "request",
            "expires_at",
            models.DateTimeField(default=django.utils.timezone.now),
            preserve_default=False,
        ),
        migrations.AddField("request", "declined_at", models.DateTimeField(null=True, blank=True)),
        migrations.AddField(
            "request", "outcome", models.CharField(max_length=10, choices=OUTCOMES, blank=True)
        ),
        migrations.AddIndex(
            "request", models.Index(fields=["outcome", "expires_at"], name="open_requests")
        ),
    ]
