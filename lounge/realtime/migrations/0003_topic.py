from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("realtime", "0002_own_table")]

    operations = [
        migrations.RemoveConstraint("presence", "in_a_place_once"),
        migrations.RenameField("presence", "place", "topic"),
        migrations.AddConstraint(
            "presence",
            models.UniqueConstraint(fields=("topic", "process", "user"), name="present_once"),
        ),
    ]
