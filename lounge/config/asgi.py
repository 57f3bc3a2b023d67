"""What `serve` runs: static files, then Django's pages, beside the sockets."""

from typing import Any

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.contrib.staticfiles.handlers import ASGIStaticFilesHandler
from servestatic import ServeStaticASGI

from lounge.realtime import routing
from lounge.server.handler import OneThreadHandler
from lounge.server.page_queue import PageQueueMiddleware
from lounge.server.proxies import with_real_client

pages: Any
if settings.DEBUG:
    # Straight from the sources, so that an edit shows at the next reload.
    pages = ASGIStaticFilesHandler(OneThreadHandler())
else:
    pages = ServeStaticASGI(
        OneThreadHandler(),
        root=settings.STATIC_ROOT,
        prefix=settings.STATIC_URL,
        allow_all_origins=False,
    )
router = ProtocolTypeRouter({"http": PageQueueMiddleware(pages), "websocket": routing.application})


async def application(scope: dict[str, Any], receive: Any, send: Any) -> None:
    await router(with_real_client(scope), receive, send)
