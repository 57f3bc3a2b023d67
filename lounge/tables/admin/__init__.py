"""The admin pages for presets, tables and games. docs/staff/ is their manual."""

from django.contrib import admin
from django.utils.functional import lazy

from lounge.lib.brand.models import Brand
from lounge.tables.admin import games, house, presets, rights, tables  # noqa: F401

admin.site.site_header = admin.site.site_title = lazy(lambda: f"{Brand.current.name} staff", str)()
admin.site.index_title = "Run the lounge"
