from django.apps import AppConfig


class DeskConfig(AppConfig):
    name = "lounge.desk"
