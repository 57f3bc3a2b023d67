"""Copying the database's rows and putting them back, far more cheaply than the ORM could."""

from datetime import time

from django.apps import apps
from django.db import connection, transaction


def tables(but=()):
    """The names of the tables, leaving out those of some apps."""
    models = apps.get_models(include_auto_created=True)
    return [model._meta.db_table for model in models if model._meta.app_label not in but]


def rows(names=None):
    """What is in these tables, or by default in all that using the site can change."""
    names = names or tables(but=("auth", "contenttypes"))
    queries = [f'SELECT * FROM "{table}" ORDER BY 1' for table in names]
    # The driver's own connection, since Django's cursor costs more than most of these queries.
    connection.ensure_connection()
    driver = connection.connection
    if connection.vendor == "sqlite":
        found = [driver.execute(query).fetchall() for query in queries]
    else:
        found = [one.fetchall() for one in driver.execute(";".join(queries)).results()]
    return dict(zip(names, found, strict=True))


def restore(kept):
    """A live table commits on threads of its own, where a savepoint could not undo it."""
    now = rows(kept)
    with transaction.atomic(), connection.cursor() as cursor:
        for table, wanted in kept.items():
            if now[table] != wanted:
                cursor.execute(f'DELETE FROM "{table}"')
                for row in wanted:
                    # SQLite reads a time of day as one, but takes it only as text.
                    values = [str(one) if isinstance(one, time) else one for one in row]
                    places = ", ".join(["%s"] * len(row))
                    cursor.execute(f'INSERT INTO "{table}" VALUES ({places})', values)
