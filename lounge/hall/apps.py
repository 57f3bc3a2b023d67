from django.apps import AppConfig


class HallConfig(AppConfig):
    name = "lounge.hall"

    def ready(self) -> None:
        from lounge.hall import hooks, receivers, suggestions  # noqa: F401

        hooks.suggesters.append(suggestions.own_table)
        hooks.attractions.append(suggestions.ratings)
