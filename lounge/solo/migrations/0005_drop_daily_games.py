from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("solo", "0004_convert_daily_deals")]

    operations = [migrations.DeleteModel("DailyGame"), migrations.DeleteModel("DailyDeal")]
