"""The admin's log named an apartment's table after its owner. It now gives the table's code."""

from typing import Any

from django.db import migrations

from lounge.tables import codes


def drop_names(apps: Any, schema_editor: Any) -> None:
    entries = apps.get_model("admin", "LogEntry").objects
    homes = apps.get_model("home", "HomeTable").objects
    for entry in list(
        entries.filter(content_type__app_label="tables", content_type__model="table")
    ):
        if code := homes.filter(pk=entry.object_id).values_list("table__code", flat=True).first():
            entries.filter(pk=entry.pk).update(object_repr=f"Table {codes.spaced(code)}")


class Migration(migrations.Migration):
    dependencies = [
        ("admin", "0003_logentry_add_action_flag_choices"),
        ("contenttypes", "0002_remove_content_type_name"),
        ("home", "0006_prizes"),
    ]

    operations = [migrations.RunPython(drop_names)]
