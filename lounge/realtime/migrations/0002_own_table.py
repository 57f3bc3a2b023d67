from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("realtime", "0001_initial")]

    operations = [
        migrations.AlterModelTable("presence", None),
        migrations.AlterField("presence", "place", models.CharField(max_length=40)),
    ]
