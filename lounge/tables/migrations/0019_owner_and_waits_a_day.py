from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        # That migration reads `Table.keeper`.
        ("accounts", "0009_convert_notices"),
        ("tables", "0018_drop_database_defaults"),
    ]

    operations = [
        migrations.RemoveIndex("table", "tables_by_kind"),
        migrations.RenameField("table", "keeper", "owner"),
        migrations.AddIndex("table", models.Index(fields=["kind", "owner"], name="tables_by_kind")),
        migrations.RenameField("game", "keeps", "waits_a_day"),
    ]
