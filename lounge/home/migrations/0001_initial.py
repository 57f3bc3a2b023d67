import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

import lounge.home.models

FURNITURE = [
    ("raffia", "Raffia", 100, "A plain woven mat on a sturdy frame. Every home starts somewhere."),
    ("ankara", "Ankara", 150, "A loud wax print, fresh from Balogun market."),
    ("akwete", "Akwete", 250, "Broad-loom diamonds in forest green, from the weavers of Abia."),
    ("aso-oke", "Aso-oke", 400, "Wine and silver strips, kept for weddings and for Whot."),
    ("arewa", "Arewa", 600, "The northern knot, stitched on deep Kano blue."),
    ("isi-agu", "Isi-agu", 900, "Lion heads on black velvet, for the chief of the house."),
]


def stock_the_shop(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    furniture = apps.get_model("home", "Furniture")
    for slug, name, price, blurb in FURNITURE:
        furniture.objects.create(slug=slug, name=name, price=price, blurb=blurb)


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("tables", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Furniture",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(editable=False, unique=True)),
                ("name", models.CharField(max_length=40)),
                ("blurb", models.CharField(blank=True, max_length=120)),
                ("price", models.PositiveIntegerField(help_text="In coins.")),
                (
                    "on_sale",
                    models.BooleanField(
                        default=True, help_text="Those who own it keep it either way."
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "furniture",
                "ordering": ["price", "pk"],
            },
        ),
        migrations.CreateModel(
            name="Apartment",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "link",
                    models.CharField(
                        default=lounge.home.models.new_link, max_length=16, unique=True
                    ),
                ),
                (
                    "door",
                    models.CharField(
                        choices=[("open", "Open"), ("knock", "Knock first"), ("closed", "Closed")],
                        default="open",
                        max_length=6,
                    ),
                ),
                (
                    "owner",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.table",
                    ),
                ),
                (
                    "furniture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="home.furniture",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HomeTable",
            fields=[
                (
                    "table",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="home",
                        serialize=False,
                        to="tables.table",
                    ),
                ),
                (
                    "apartment",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="tables",
                        to="home.apartment",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="LedgerEntry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("amount", models.IntegerField()),
                (
                    "reason",
                    models.CharField(
                        choices=[
                            ("welcome", "Welcome"),
                            ("finish", "Finished a game"),
                            ("win", "A counted win"),
                            ("purchase", "Bought a table"),
                        ],
                        max_length=10,
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "furniture",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="purchases",
                        to="home.furniture",
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.game",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["pk"],
                "indexes": [models.Index(fields=["user", "at"], name="a_days_earnings")],
                "constraints": [
                    models.UniqueConstraint(
                        fields=("user", "game", "reason"), name="a_game_pays_once"
                    ),
                    models.UniqueConstraint(fields=("user", "furniture"), name="bought_once"),
                    models.UniqueConstraint(
                        condition=models.Q(("reason", "welcome")),
                        fields=("user",),
                        name="welcomed_once",
                    ),
                ],
            },
        ),
        migrations.CreateModel(
            name="Visit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "standing",
                    models.CharField(
                        choices=[
                            ("walked-in", "Walked In"),
                            ("knocking", "Knocking"),
                            ("not-now", "Not Now"),
                            ("let-in", "Let In"),
                            ("shown-out", "Shown Out"),
                        ],
                        default="walked-in",
                        max_length=10,
                    ),
                ),
                ("since", models.DateTimeField(default=django.utils.timezone.now)),
                ("here_until", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "finishing",
                    models.BooleanField(
                        default=False, help_text="The door closed during their game."
                    ),
                ),
                (
                    "apartment",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="visits",
                        to="home.apartment",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["since", "pk"],
                "constraints": [
                    models.UniqueConstraint(fields=("apartment", "user"), name="one_visit_each")
                ],
            },
        ),
        migrations.RunPython(stock_the_shop, migrations.RunPython.noop),
    ]
