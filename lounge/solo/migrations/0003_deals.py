from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import lounge.solo.models


def pk() -> Any:
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


def person(on_delete: Any, **options: Any) -> Any:
    return models.ForeignKey(
        null=True, on_delete=on_delete, related_name="+", to=settings.AUTH_USER_MODEL, **options
    )


class Migration(migrations.Migration):
    dependencies = [
        ("solo", "0002_stops"),
        ("tables", "0019_owner_and_waits_a_day"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameModel("Deal", "DailyDeal"),
        migrations.CreateModel(
            name="Deal",
            fields=[
                ("id", pk()),
                ("day", models.DateField(null=True, unique=True)),
                (
                    "code",
                    models.CharField(
                        default=lounge.solo.models.new_code, max_length=12, unique=True
                    ),
                ),
                ("closes_at", models.DateTimeField()),
                ("secret", models.CharField(editable=False, max_length=64, unique=True)),
                ("shuffle_version", models.PositiveSmallIntegerField(default=1)),
                ("preset", models.SlugField(db_index=False)),
                ("rules_name", models.CharField(max_length=60)),
                ("rules", models.JSONField()),
                ("level", models.CharField(max_length=10)),
                (
                    "opponents",
                    models.JSONField(help_text="The house players' avatars, in seat order."),
                ),
                ("sender", person(django.db.models.deletion.SET_NULL)),
                ("recipient", person(django.db.models.deletion.SET_NULL)),
                ("offered", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", pk()),
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempt",
                        to="tables.game",
                    ),
                ),
                (
                    "deal",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="attempts",
                        to="solo.deal",
                    ),
                ),
                ("user", person(django.db.models.deletion.CASCADE, db_index=False)),
                (
                    "announced",
                    models.BooleanField(
                        default=False, help_text="Whoever it concerns has been told."
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("user", "deal"), name="one_try_at_a_deal")
                ],
            },
        ),
    ]
