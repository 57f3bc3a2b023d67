from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from accounts import names


def refill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    users = apps.get_model("accounts", "User").objects.using(schema_editor.connection.alias)
    last = 0
    while batch := list(users.filter(pk__gt=last).order_by("pk")[:200]):
        for user in batch:
            user.name_skeleton = names.glance(user.username)
            key = names.key(user.username)
            # Where two members now spell one name, the old key goes on telling them apart.
            if key != user.name_key and not users.filter(name_key=key).exists():
                users.filter(pk=user.pk).update(name_key=key)
        users.bulk_update(batch, ["name_skeleton"])
        last = batch[-1].pk


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0010_drop_notice_sentences"),
    ]

    operations = [
        migrations.RunPython(refill, migrations.RunPython.noop),
    ]
