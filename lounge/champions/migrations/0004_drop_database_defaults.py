from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("champions", "0003_filter_indexes"),
    ]

    operations = [
        migrations.AlterField(
            model_name="introduction",
            name="network",
            field=models.CharField(blank=True, max_length=32),
        ),
    ]
