import django.utils.timezone
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from lounge.lib import text


def clean_rules_names(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    """A night has its own copy of the name of a member's saved rules."""
    nights = apps.get_model("nights", "Night").objects.using(schema_editor.connection.alias)
    for old in set(nights.values_list("rules_name", flat=True)):
        if (name := text.clean(old)[:60] or "My rules") != old:
            nights.filter(rules_name=old).update(rules_name=name)


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0002_entrant_had_left"),
    ]

    operations = [
        migrations.AddField(
            model_name="night",
            name="slot_day",
            field=models.DateField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="slot_time",
            field=models.TimeField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="night",
            name="zone",
            field=models.CharField(
                default=django.utils.timezone.get_default_timezone_name,
                max_length=64,
            ),
        ),
        migrations.RunPython(clean_rules_names, migrations.RunPython.noop),
    ]
