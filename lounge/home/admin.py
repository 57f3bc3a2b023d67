from django.contrib import admin
from django.http import HttpRequest

from lounge.home.models import Furniture
from lounge.lib.admin import NoDeleteAdmin


@admin.register(Furniture)
class FurnitureAdmin(NoDeleteAdmin[Furniture]):
    """Each table needs its own artwork, so none is added here, and people own them for good."""

    list_display = ["name", "price", "on_sale"]
    list_editable = ["price", "on_sale"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
