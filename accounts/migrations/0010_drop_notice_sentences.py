from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_convert_notices")]

    operations = [migrations.RemoveField("notice", name) for name in ("text", "button", "action")]
