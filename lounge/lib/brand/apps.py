from django.apps import AppConfig


class BrandConfig(AppConfig):
    name = "lounge.lib.brand"
    staff_rights = ["change_brand"]
