from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0011_name_forms"),
    ]

    operations = [
        migrations.AlterField(
            model_name="user",
            name="name_outline",
            field=models.TextField(editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="name_skeleton",
            field=models.TextField(db_index=True, editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="speed",
            field=models.CharField(blank=True, default="", max_length=8),
        ),
        migrations.AlterField(
            model_name="user",
            name="suspended_for",
            field=models.CharField(blank=True, max_length=300, verbose_name="reason"),
        ),
    ]
