from django.urls import URLPattern, path

from lounge.nights.consumers import NightConsumer, WallConsumer

socket_patterns: list[URLPattern] = [
    path("ws/n/<str:code>/", NightConsumer.as_asgi()),
    path("ws/n/<str:code>/wall/", WallConsumer.as_asgi()),
]
