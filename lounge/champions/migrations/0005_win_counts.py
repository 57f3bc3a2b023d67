from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("champions", "0004_drop_database_defaults")]

    operations = [migrations.RenameModel("Standing", "WinCount")]
