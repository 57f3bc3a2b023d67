"""`realtime` now says who is in a room. The column stays for the last version's processes."""

from django.db import migrations, models
from django.db.models.functions import Now


class Migration(migrations.Migration):
    dependencies = [("home", "0004_wall_tally")]

    operations = [
        migrations.AlterField("visit", "here_until", models.DateTimeField(db_default=Now())),
        migrations.SeparateDatabaseAndState(
            state_operations=[migrations.RemoveField("visit", "here_until")]
        ),
    ]
