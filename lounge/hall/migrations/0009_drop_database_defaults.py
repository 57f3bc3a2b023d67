from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("hall", "0008_drop_old_requests"),
    ]

    operations = [
        migrations.AlterField(
            model_name="seeker",
            name="head_to_head",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="seeker",
            name="network",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AlterField(
            model_name="seeker",
            name="rated",
            field=models.BooleanField(default=True),
        ),
    ]
