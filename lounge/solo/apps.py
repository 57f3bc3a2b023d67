from django.apps import AppConfig


class SoloConfig(AppConfig):
    name = "lounge.solo"
