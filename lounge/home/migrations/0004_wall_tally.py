from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("home", "0003_take_back_void_coins"),
    ]

    operations = [
        migrations.AddField(
            model_name="hometable",
            name="tallied_to",
            field=models.PositiveIntegerField(db_default=0),
        ),
        migrations.AddField(
            model_name="hometable",
            name="tally",
            field=models.JSONField(db_default=[]),
        ),
    ]
