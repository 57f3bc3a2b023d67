from django.urls import re_path

from lounge.hall.consumers import LoungeConsumer

# A page from version 0.1.0, still open across an upgrade, adds one more step.
socket_patterns = [re_path(r"^ws/lounge/(?:[0-9a-f-]{1,100}/)?$", LoungeConsumer.as_asgi())]
