"""Who is present at a night is now in `realtime.Presence`. These times counted for one minute."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("nights", "0003_zones_and_slots")]

    operations = [migrations.RemoveField("entrant", "seen_at")]
