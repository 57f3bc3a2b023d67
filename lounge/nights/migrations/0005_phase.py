from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("nights", "0004_remove_entrant_seen_at")]

    operations = [migrations.RenameField("night", "stage", "phase")]
