from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    operations = [
        migrations.CreateModel(
            name="Brand",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("own_name", models.CharField(blank=True, max_length=30)),
                ("welcome", models.CharField(blank=True, max_length=100)),
                ("accent", models.CharField(blank=True, max_length=7)),
                ("logo_digest", models.CharField(blank=True, max_length=12)),
            ],
        ),
        migrations.CreateModel(
            name="Picture",
            fields=[
                ("name", models.CharField(max_length=20, primary_key=True, serialize=False)),
                ("data", models.BinaryField()),
            ],
        ),
    ]
