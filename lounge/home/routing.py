from django.urls import URLPattern, path

from lounge.home.consumers import RoomConsumer

socket_patterns: list[URLPattern] = [path("ws/h/<slug:link>/<slug:page>/", RoomConsumer.as_asgi())]
