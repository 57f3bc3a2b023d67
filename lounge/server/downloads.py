"""A superuser's download of the newest backup."""

import logging

from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.views.decorators.http import require_safe

from lounge.lib.streaming import StreamedFile
from lounge.server.backups import rotation

logger = logging.getLogger(__name__)


@admin.site.admin_view
@require_safe
def backup(request: HttpRequest) -> HttpResponseBase:
    # It holds every session, and the secrets of the games in play.
    if not request.user.is_superuser:
        raise PermissionDenied
    if not (kept := rotation.kept()):
        raise Http404("There is no backup yet")
    logger.info("User %s is downloading the backup %s", request.user.pk, kept[0].path.name)
    return StreamedFile(kept[0].path.open("rb"), as_attachment=True)
