from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("tables", "0019_owner_and_waits_a_day")]

    operations = [
        migrations.AddField(
            model_name="savedrules",
            name="local_words",
            field=models.BooleanField(blank=True, null=True),
        ),
    ]
