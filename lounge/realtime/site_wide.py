"""Regions that every live page has, whatever else it shows."""

from collections.abc import Mapping

from django.dispatch import Signal

from lounge.lib.signals import collect

# Sent with a browser's `cookies`. Each receiver gives the HTML of its regions. It is sent on the
# event loop, so a receiver must not use the database under `serve`.
regions_wanted = Signal()


def regions_for(cookies: Mapping[str, str]) -> str:
    return "".join(collect(regions_wanted, cookies=cookies))
