import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0007_held_names")]

    operations = [
        migrations.AddField(
            "notice",
            "kind",
            models.CharField(db_index=True, default="written", max_length=40),
            preserve_default=False,
        ),
        migrations.AddField("notice", "values", models.JSONField(default=dict)),
        migrations.AddField(
            "notice",
            "who",
            models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
