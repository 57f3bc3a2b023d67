from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts import names


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    last = 0
    while batch := list(users.filter(pk__gt=last).order_by("pk")[:200]):
        for user in batch:
            named_guest = user.is_guest and user.nickname
            shown = f"{user.nickname} (guest)" if named_guest else user.username
            user.name_skeleton = names.skeleton(user.username)
            user.name_outline = names.outline(shown)
        users.bulk_update(batch, ["name_skeleton", "name_outline"])
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_notices"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="name_outline",
            field=models.TextField(db_default="", editable=False),
        ),
        migrations.AddField(
            model_name="user",
            name="name_skeleton",
            field=models.TextField(db_index=True, db_default="", editable=False),
        ),
        migrations.RunPython(fill, migrations.RunPython.noop),
    ]
