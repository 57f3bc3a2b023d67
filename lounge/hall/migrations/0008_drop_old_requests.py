from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("hall", "0007_convert_requests")]

    operations = [
        migrations.DeleteModel("Invitation"),
        migrations.RemoveField("request", "closed"),
        migrations.RemoveField("request", "rated"),
        migrations.RemoveField("seeker", "asked_at"),
    ]
