"""Whole pages go as Brotli, which is some 300 bytes less than gzip for each."""

import re
import secrets

import brotli
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware
from django.utils.cache import patch_vary_headers

QUALITY = 5
# Brotli's dictionary favours English, and French is longer too. This saves some 300 bytes of a page
# but takes over ten times as long, so it is only for a language that would miss the data budgets.
QUALITY_BY_LANGUAGE = {"fr": 10}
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
        quality = QUALITY_BY_LANGUAGE.get(response.get("Content-Language", ""), QUALITY)
        response.content = brotli.compress(response.content + padding.encode(), quality=quality)
        response["Content-Length"], response["Content-Encoding"] = len(response.content), "br"
        patch_vary_headers(response, ["Accept-Encoding"])
        return response
