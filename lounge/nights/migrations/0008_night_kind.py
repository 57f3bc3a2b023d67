from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("nights", "0007_revisions_and_reminders")]

    operations = [
        migrations.AddField(
            model_name="night",
            name="kind",
            field=models.CharField(blank=True, editable=False, max_length=20),
        ),
    ]
