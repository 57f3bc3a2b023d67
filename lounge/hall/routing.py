from django.urls import path

from lounge.hall.consumers import LoungeConsumer

socket_patterns = [path("ws/lounge/", LoungeConsumer.as_asgi())]
