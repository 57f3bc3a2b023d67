"""Whole pages go as Brotli, which is some 300 bytes less than gzip for each."""

import re
import secrets

import brotli
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

# The ones above this take up to twenty times as long, to save at most 6% of a page.
QUALITY = 7
_ACCEPTED = re.compile(r"\bbr\s*(,|$)")


class CompressionMiddleware(GZipMiddleware):
    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        if not (
            isinstance(response, HttpResponse)
            and response.content.lstrip().startswith(b"<!doctype")
            and not response.has_header("ETag")
            and _ACCEPTED.search(request.headers.get("Accept-Encoding", ""))
        ):
            return super().process_response(request, response)
        # As in Django's gzip, padding keeps a page's size from giving its secrets away (BREACH).
        padding = f"<!--{secrets.token_hex(secrets.randbelow(self.max_random_bytes))}-->"
        response.content = brotli.compress(response.content + padding.encode(), quality=QUALITY)
        response["Content-Length"], response["Content-Encoding"] = len(response.content), "br"
        patch_vary_headers(response, ["Accept-Encoding"])
        if "no-store" in response.get("Cache-Control", ""):
            # `never_cache` says it in four more ways, for browsers far older than Brotli.
            response["Cache-Control"] = "no-store, private"
            del response["Expires"]
        return response
