from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.migrations.state import StateApps

TABLES = [
    ("Under the Mango Tree", "naija-classic", 4),
    ("Face to Face", "naija-classic", 2),
    ("Danfo Park", "street", 4),
    ("The Veranda", "relaxed", 4),
]


def set_out(apps: StateApps, editor: BaseDatabaseSchemaEditor) -> None:
    presets = apps.get_model("tables", "RulePreset").objects
    for name, slug, size in TABLES:
        apps.get_model("tables", "Table").objects.create(
            name=name,
            kind="standing",
            public=True,
            size=size,
            preset=presets.get(slug=slug),
            rules_locked=slug != "naija-classic",
        )


class Migration(migrations.Migration):
    dependencies = [("tables", "0002_saved_rules")]
    operations = [migrations.RunPython(set_out, migrations.RunPython.noop)]
