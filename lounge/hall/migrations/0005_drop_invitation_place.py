from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("hall", "0004_challenges_and_follows")]

    operations = [migrations.RemoveField("invitation", "place")]
