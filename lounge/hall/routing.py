from django.urls import re_path

from lounge.hall.consumers import LoungeConsumer

socket_patterns = [
    re_path(r"^ws/lounge/(?:(?P<shown>[0-9a-f-]{1,100})/)?$", LoungeConsumer.as_asgi())
]
