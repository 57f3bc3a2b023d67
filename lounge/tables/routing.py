from django.urls import path

from lounge.tables.consumers import TableConsumer

socket_patterns = [path("ws/t/<str:code>/", TableConsumer.as_asgi())]
