from django.conf import settings
from django.db import migrations, models

PURPOSES = [("move", "Move"), ("reset", "Reset"), ("email", "Email"), ("staff", "Staff")]


class Migration(migrations.Migration):
    dependencies = [("accounts", "0018_alerts")]

    operations = [
        migrations.AlterField("link", "purpose", models.CharField(choices=PURPOSES, max_length=8)),
        migrations.AlterField(
            "link",
            "user",
            models.ForeignKey(
                settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="links"
            ),
        ),
    ]
