from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from lounge.lib import text


def clean_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    saved = apps.get_model("tables", "SavedRules").objects.using(schema_editor.connection.alias)
    for pk, owner, old in list(saved.order_by("pk").values_list("pk", "owner", "name")):
        name = cleaned = text.clean(old)[:40] or "My rules"
        if name == old:
            continue
        # Two sets that differed only in what cannot be seen are both kept.
        number = 1
        while saved.filter(owner=owner, name=name).exists():
            number += 1
            name = f"{cleaned[:36]} {number}"
        saved.filter(pk=pk).update(name=name)


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0012_packed_logs"),
    ]

    operations = [
        migrations.RunPython(clean_names, migrations.RunPython.noop),
    ]
