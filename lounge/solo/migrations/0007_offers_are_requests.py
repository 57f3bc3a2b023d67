from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("solo", "0006_house_edition")]

    operations = [migrations.RemoveField(model_name="deal", name="offered")]
