from typing import Any

from django.db import migrations

KIND = "make-recovery-code"


def ask_members(apps: Any, schema_editor: Any) -> None:
    Notice, User = apps.get_model("accounts", "Notice"), apps.get_model("accounts", "User")
    members = User.objects.filter(is_guest=False).exclude(password__startswith="!")
    asking = (
        Notice(user_id=pk, kind=KIND, about=KIND) for pk in members.values_list("pk", flat=True)
    )
    Notice.objects.bulk_create(asking, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0015_devices_of_sessions")]

    operations = [migrations.RunPython(ask_members, migrations.RunPython.noop)]
