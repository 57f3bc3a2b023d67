from typing import Any

from django.db import migrations, models

REASONS = [
    ("closed", "Staff closed it."),
    ("reset", "Staff reset this table."),
    ("idle", "Nobody used it for a while."),
    ("retired", "It is no longer in use."),
    ("called-off", "The other player stopped looking just as you were matched."),
    ("cancelled", "The night was cancelled."),
]


def store_keys(apps: Any, schema_editor: Any) -> None:
    tables = apps.get_model("tables", "Table").objects
    for key, sentence in REASONS:
        tables.filter(why_cleared=sentence).update(why_cleared=key)


class Migration(migrations.Migration):
    dependencies = [("tables", "0014_tables_with_no_host")]

    operations = [
        migrations.RenameField("table", "notice", "why_cleared"),
        migrations.AlterField(
            "table", "why_cleared", models.CharField(blank=True, choices=REASONS, max_length=120)
        ),
        migrations.RunPython(store_keys),
    ]
