import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

import lounge.tables.codes
import lounge.tables.models.games
import lounge.tables.models.tables

PRESETS = [
    (
        "naija-classic",
        "Naija Classic",
        "The game as most people know it: six cards, every special card, and picks that grow.",
        {},
    ),
    (
        "lagos-hotel",
        "Lagos Hotel",
        "Quick and simple: five cards, up to four players, no Last card call.",
        {"max_players": 4, "hand_size": 5, "last_card": "off", "ranking": "cards"},
    ),
    (
        "street",
        "Street",
        "Ten seconds a turn, star 8 suspends two, and no checking up on a 1, 8 or 14.",
        {
            "hand_size": 5,
            "star_suspends_two": True,
            "no_finish_on": ["hold_on", "suspension", "general_market"],
            "turn_seconds": 10,
        },
    ),
    (
        "relaxed",
        "Relaxed",
        "Picks never grow, you may play the card you draw, and nobody gets caught.",
        {"defence": "pass", "play_from_market": True, "last_card": "optional"},
    ),
    (
        "knockout",
        "Knockout",
        "Round after round. Leftover cards count against you, and 100 points puts you out.",
        {"match": "knockout"},
    ),
    (
        "original-1935",
        "Original 1935",
        "No special cards but the Whot, played as a knockout to 100.",
        {
            "whot_cards": 4,
            "hold_on": None,
            "pick_two": None,
            "pick_three": None,
            "suspension": None,
            "general_market": None,
            "match": "knockout",
        },
    ),
]

HOUSE = [
    "Madam Titi",
    "Bros Emeka",
    "Sisi Funmi",
    "Baba Ludo",
    "Hajiya Binta",
    "Oga Tamuno",
    "Aunty Ekaette",
]


def furnish(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    database = schema_editor.connection.alias
    for position, (slug, name, blurb, changes) in enumerate(PRESETS, start=1):
        apps.get_model("tables", "RulePreset").objects.using(database).create(
            slug=slug,
            name=name,
            blurb=blurb,
            settings=changes,
            is_default=position == 1,
            position=position * 10,
        )
    for name in HOUSE:
        apps.get_model("tables", "HousePlayer").objects.using(database).create(
            name=name, avatar=name
        )


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Game",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=lounge.tables.models.games.new_key,
                        editable=False,
                        max_length=16,
                        unique=True,
                    ),
                ),
                ("public", models.BooleanField(default=False)),
                ("rules_name", models.CharField(max_length=60)),
                ("settings", models.JSONField()),
                ("house_level", models.CharField(default="normal", max_length=10)),
                ("shuffle_version", models.PositiveSmallIntegerField(default=1)),
                ("secret", models.CharField(editable=False, max_length=64, unique=True)),
                ("cuts", models.JSONField(default=list)),
                ("first_step", models.PositiveIntegerField()),
                ("dealt_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("won", "Won"),
                            ("abandoned", "Abandoned"),
                            ("closed", "Closed by staff"),
                            ("stalled", "Stalled"),
                        ],
                        max_length=10,
                    ),
                ),
                ("last_step", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "announced",
                    models.BooleanField(default=False, help_text="Every listener has the outcome."),
                ),
            ],
        ),
        migrations.CreateModel(
            name="HousePlayer",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", models.CharField(max_length=24, unique=True)),
                ("avatar", models.CharField(blank=True, max_length=16)),
            ],
            options={
                "ordering": ["pk"],
            },
        ),
        migrations.CreateModel(
            name="RulePreset",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("slug", models.SlugField(unique=True)),
                ("name", models.CharField(max_length=40)),
                ("blurb", models.CharField(blank=True, max_length=160)),
                ("settings", models.JSONField(default=dict)),
                ("is_default", models.BooleanField(default=False, verbose_name="default")),
                (
                    "retired",
                    models.BooleanField(
                        default=False, help_text="No longer offered for new tables."
                    ),
                ),
                (
                    "position",
                    models.PositiveSmallIntegerField(default=100, help_text="Lower comes first."),
                ),
            ],
            options={
                "ordering": ["position", "pk"],
                "constraints": [
                    models.UniqueConstraint(
                        condition=models.Q(("is_default", True)),
                        fields=("is_default",),
                        name="one_default_preset",
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=lounge.tables.codes.new_code, max_length=8, unique=True
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=60)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("opened", "Opened by a player"),
                            ("quick", "Quick match"),
                            ("standing", "Standing"),
                        ],
                        default="opened",
                        max_length=10,
                    ),
                ),
                ("public", models.BooleanField(default=False, help_text="Listed in the lounge.")),
                ("size", models.PositiveSmallIntegerField(default=4, verbose_name="seats")),
                ("house_rules", models.JSONField(blank=True, default=dict)),
                (
                    "rules_locked",
                    models.BooleanField(default=False, help_text="Hosts cannot change the rules."),
                ),
                ("house_level", models.CharField(default="normal", max_length=10)),
                (
                    "next_secret",
                    models.CharField(
                        default=lounge.tables.models.tables.new_secret,
                        editable=False,
                        max_length=64,
                    ),
                ),
                ("notice", models.CharField(blank=True, max_length=120)),
                ("version", models.PositiveIntegerField(default=0, editable=False)),
                ("touched", models.PositiveIntegerField(default=0, editable=False)),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("active_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("host_active_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("rules_changed_at", models.DateTimeField(blank=True, null=True)),
                ("deal_at", models.DateTimeField(blank=True, null=True)),
                ("closed_at", models.DateTimeField(blank=True, null=True)),
                (
                    "barred",
                    models.ManyToManyField(
                        blank=True, related_name="+", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "game",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="shown_at",
                        to="tables.game",
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "keeper",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "preset",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="tables",
                        to="tables.rulepreset",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "ready",
                    models.BooleanField(default=True, help_text="Wants to be in the next deal."),
                ),
                ("cut", models.CharField(blank=True, max_length=64)),
                ("sat_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seat",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="tables.table",
                    ),
                ),
            ],
            options={
                "ordering": ["number"],
            },
        ),
        migrations.AddField(
            model_name="game",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT, related_name="games", to="tables.table"
            ),
        ),
        migrations.CreateModel(
            name="Move",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seq", models.PositiveIntegerField()),
                ("at", models.DateTimeField()),
                ("seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                ("move", models.CharField(max_length=16)),
                (
                    "by",
                    models.CharField(
                        choices=[
                            ("person", "Person"),
                            ("house", "House"),
                            ("clock", "Clock"),
                            ("table", "Table"),
                            ("staff", "Staff"),
                        ],
                        max_length=6,
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="moves",
                        to="tables.game",
                    ),
                ),
            ],
            options={
                "ordering": ["seq"],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "seq"), name="one_move_at_a_time")
                ],
            },
        ),
        migrations.CreateModel(
            name="Player",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("seat", models.PositiveSmallIntegerField()),
                ("won", models.BooleanField(default=False)),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "turn_moves",
                    models.PositiveIntegerField(
                        default=0, help_text="Made for this seat by anyone."
                    ),
                ),
                (
                    "own_moves",
                    models.PositiveIntegerField(default=0, help_text="Turn moves made in person."),
                ),
                (
                    "left",
                    models.BooleanField(default=False, help_text="Handed the seat to the house."),
                ),
                (
                    "stayed",
                    models.BooleanField(
                        default=False, help_text="Neither gone nor away at the end."
                    ),
                ),
                (
                    "game",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="players",
                        to="tables.game",
                    ),
                ),
                (
                    "house",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="tables.houseplayer",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="plays",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "ordering": ["seat"],
                "constraints": [
                    models.UniqueConstraint(fields=("game", "seat"), name="one_to_a_hand")
                ],
            },
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(
                condition=models.Q(("closed_at", None)),
                fields=["public", "active_at"],
                name="open_tables",
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("table", "number"), name="one_to_a_seat"),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("announced", False)), fields=["ended_at"], name="unsettled"
            ),
        ),
        migrations.AddConstraint(
            model_name="game",
            constraint=models.UniqueConstraint(
                fields=("table", "first_step"), name="steps_never_repeat"
            ),
        ),
        migrations.RunPython(furnish, migrations.RunPython.noop),
    ]
