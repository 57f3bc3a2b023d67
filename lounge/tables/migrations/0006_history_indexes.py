import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0005_correct_old_games"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="user",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="plays",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(fields=["rules_name", "id"], name="games_by_rules"),
        ),
        migrations.AddIndex(
            model_name="move",
            index=models.Index(
                condition=models.Q(("by", "staff")), fields=["id"], name="staff_moves"
            ),
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(fields=["user", "game", "won"], name="a_users_games"),
        ),
        migrations.AddIndex(
            model_name="table",
            index=models.Index(fields=["kind", "keeper"], name="tables_by_kind"),
        ),
    ]
