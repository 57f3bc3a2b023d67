from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from lounge.desk.models import Operator
from lounge.lib.admin import NoDeleteAdmin


@admin.register(Operator)
class OperatorAdmin(NoDeleteAdmin[Operator]):
    list_display = ["__str__", "email", "phone"]

    def view_on_site(self, operator: Operator) -> str:
        return reverse("desk:about")

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False
