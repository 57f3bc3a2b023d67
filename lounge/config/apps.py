from django.apps import AppConfig
from django.core import checks


class ConfigConfig(AppConfig):
    name = "lounge.config"

    def ready(self) -> None:
        from lounge.server.checks import for_deployment

        checks.register(for_deployment, deploy=True)
