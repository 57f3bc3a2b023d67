from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

PRIZES = [
    ("owambe", "Owambe", "Coral lace, from a Saturday party in Surulere."),
    ("lagoon", "Lagoon", "Fish and small waves, from under Third Mainland Bridge."),
    ("aguda", "Aguda", "Green tiles, from a house in the Brazilian Quarter."),
    ("eko-night", "Eko Night", "The Lekki bridge in gold thread, for those who crossed it."),
]


def add_prizes(apps: StateApps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    furniture = apps.get_model("home", "Furniture").objects.using(schema_editor.connection.alias)
    for slug, name, blurb in PRIZES:
        furniture.create(slug=slug, name=name, blurb=blurb, price=0, on_sale=False, is_prize=True)


class Migration(migrations.Migration):
    dependencies = [
        ("home", "0005_presence_moves"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="furniture",
            options={"ordering": ["is_prize", "price", "pk"], "verbose_name_plural": "furniture"},
        ),
        migrations.AddField(
            model_name="furniture",
            name="is_prize",
            field=models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            model_name="ledgerentry",
            name="prize_for",
            field=models.CharField(blank=True, db_default="", default="", max_length=40),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="reason",
            field=models.CharField(
                choices=[
                    ("welcome", "Welcome"),
                    ("finish", "Finished a game"),
                    ("win", "A counted win"),
                    ("purchase", "Bought a table"),
                    ("correction", "A win taken off the board, or put back"),
                    ("prize", "Won a prize"),
                ],
                max_length=10,
            ),
        ),
        migrations.AddConstraint(
            model_name="ledgerentry",
            constraint=models.UniqueConstraint(
                condition=models.Q(("reason", "prize")),
                fields=("user", "prize_for"),
                name="paid_once",
            ),
        ),
        migrations.RunPython(add_prizes, migrations.RunPython.noop),
    ]
