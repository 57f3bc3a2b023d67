"""The part of the content security policy that depends on the site's address."""

from contextlib import suppress

from csp.middleware import CSPMiddleware, PolicyParts
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseRedirect
from django.http.response import HttpResponseBase
from django_htmx.middleware import HtmxDetails

from lounge.lib import links


class SocketCSPMiddleware(CSPMiddleware):
    """Names the site's own sockets, which Safari 15 and older do not count as 'self'."""

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A redirect is never shown, and the policy would be 200 bytes of each form's answer.
        if isinstance(response, HttpResponseRedirect):
            return response
        return super().process_response(request, response)

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        # Only a whole page opens a socket, and a poll should not pay for the longer header.
        if not (report_only or HtmxDetails(request)):
            with suppress(DisallowedHost):
                sockets = links.origin_of(request).replace("http", "ws", 1)
                parts.update = {**(parts.update or {}), "connect-src": ["'self'", sockets]}
        return parts
