from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("nights", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="had_left",
            field=models.BooleanField(default=False),
        ),
    ]
