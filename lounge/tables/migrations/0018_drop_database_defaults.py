from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0017_tallies"),
    ]

    operations = [
        migrations.AlterField(
            model_name="game",
            name="failed_announcements",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="game",
            name="keeps",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="game",
            name="prepared",
            field=models.BooleanField(
                default=False, help_text="The same deal for everyone who plays it."
            ),
        ),
        migrations.AlterField(
            model_name="game",
            name="rated",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="player",
            name="hints",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="player",
            name="member",
            field=models.BooleanField(default=False, help_text="When it was dealt."),
        ),
        migrations.AlterField(
            model_name="table",
            name="local_words",
            field=models.BooleanField(default=False),
        ),
        migrations.AlterField(
            model_name="table",
            name="opened_with",
            field=models.CharField(blank=True, editable=False, max_length=32),
        ),
        migrations.AlterField(
            model_name="table",
            name="rated",
            field=models.BooleanField(
                default=False, help_text="Games between members move their ratings."
            ),
        ),
    ]
