from typing import Any

from django.conf import settings
from django.db import migrations, models
from django.utils import timezone


def id_field() -> Any:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def owner(related_name: str) -> Any:
    return models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name=related_name)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_time_zone"), ("sessions", "0001_initial")]

    operations = [
        migrations.AddField(
            "user", "invited_to_keep", models.BooleanField(default=False, editable=False)
        ),
        migrations.AddField(
            "user", "new_email", models.EmailField(blank=True, editable=False, max_length=254)
        ),
        migrations.AddField(
            "user", "recovery_digest", models.CharField(blank=True, editable=False, max_length=64)
        ),
        migrations.CreateModel(
            name="Device",
            fields=[
                ("id", id_field()),
                ("user", owner("devices")),
                (
                    "session",
                    models.OneToOneField("sessions.session", models.CASCADE, related_name="+"),
                ),
                ("agent", models.CharField(blank=True, max_length=300)),
                ("browser", models.CharField(blank=True, max_length=32)),
            ],
        ),
        migrations.CreateModel(
            name="Passkey",
            fields=[
                ("id", id_field()),
                ("user", owner("passkeys")),
                ("credential_id", models.CharField(max_length=1364, unique=True)),
                ("public_key", models.BinaryField()),
                ("sign_count", models.PositiveBigIntegerField()),
                ("agent", models.CharField(blank=True, max_length=300)),
                ("added_at", models.DateTimeField(default=timezone.now)),
                ("used_at", models.DateTimeField(default=timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Link",
            fields=[
                ("id", id_field()),
                ("user", owner("links")),
                (
                    "purpose",
                    models.CharField(
                        choices=[("move", "Move"), ("reset", "Reset"), ("email", "Email")],
                        max_length=8,
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "device",
                    models.ForeignKey(
                        "accounts.device", models.CASCADE, null=True, related_name="+"
                    ),
                ),
                ("next_page", models.TextField(default="/")),
                ("email", models.EmailField(blank=True, max_length=254)),
            ],
        ),
    ]
