from django.db import migrations, models

STATUSES = [("walked-in", "Walked In"), ("let-in", "Let In"), ("shown-out", "Shown Out")]


class Migration(migrations.Migration):
    dependencies = [("home", "0009_drop_here_until"), ("hall", "0007_convert_requests")]

    operations = [
        migrations.RenameField("visit", "standing", "status"),
        migrations.AlterField(
            "visit",
            "status",
            models.CharField(choices=STATUSES, default="walked-in", max_length=10),
        ),
    ]
