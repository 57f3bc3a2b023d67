from django.apps import AppConfig


class ReviewsConfig(AppConfig):
    name = "lounge.reviews"
