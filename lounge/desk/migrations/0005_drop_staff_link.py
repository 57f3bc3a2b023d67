from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("desk", "0004_reports_of_clubs")]

    operations = [migrations.DeleteModel("StaffLink")]
