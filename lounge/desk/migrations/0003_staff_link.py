from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("desk", "0002_deleted_accounts_and_nights")]

    operations = [
        migrations.CreateModel(
            name="StaffLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
    ]
