from typing import Any

from django.db import migrations, models


def unseat_hosts(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects.using(schema_editor.connection.alias)
    tables.filter(kind__in=["quick", "arranged"], closed_at=None).update(host=None)


class Migration(migrations.Migration):
    dependencies = [("tables", "0013_clean_saved_names")]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="kind",
            field=models.CharField(
                choices=[
                    ("opened", "Opened by a player"),
                    ("quick", "Quick match"),
                    ("challenge", "Challenge"),
                    ("standing", "Standing"),
                    ("arranged", "Arranged for one game"),
                ],
                default="opened",
                max_length=10,
            ),
        ),
        migrations.RunPython(unseat_hosts, migrations.RunPython.noop),
    ]
