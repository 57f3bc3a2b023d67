from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("home", "0010_visit_status"),
    ]

    operations = [
        migrations.AlterField(
            model_name="furniture",
            name="is_prize",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AlterField(
            model_name="ledgerentry",
            name="prize_for",
            field=models.CharField(blank=True, default="", max_length=40),
        ),
    ]
