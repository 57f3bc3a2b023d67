from django.apps import AppConfig


class NightsConfig(AppConfig):
    name = "lounge.nights"
