import base64
import json
import zlib
from itertools import islice
from typing import Any

from django.db import migrations


def user_id_in(session_data: str) -> int | None:
    """The signature is not checked, since the key that made it is chosen only after migrating."""
    packed = session_data.partition(":")[0]
    try:
        data = base64.urlsafe_b64decode(packed.removeprefix(".") + "==")
        return int(json.loads(zlib.decompress(data) if packed[0] == "." else data)["_auth_user_id"])
    except (LookupError, ValueError, zlib.error):
        return None


def add_devices(apps: Any, schema_editor: Any) -> None:
    Device, User = apps.get_model("accounts", "Device"), apps.get_model("accounts", "User")
    sessions = apps.get_model("sessions", "Session").objects.values_list("pk", "session_data")
    unread = sessions.iterator()
    while owners := {key: user_id_in(data) for key, data in islice(unread, 500)}:
        users = set(User.objects.filter(pk__in=owners.values()).values_list("pk", flat=True))
        Device.objects.bulk_create(
            Device(session_id=key, user_id=pk) for key, pk in owners.items() if pk in users
        )


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_ways_in")]

    operations = [migrations.RunPython(add_devices, migrations.RunPython.noop)]
