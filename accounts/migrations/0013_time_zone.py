from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_drop_database_defaults")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="time_zone",
            field=models.CharField(blank=True, default="", editable=False, max_length=64),
        ),
    ]
