import asyncio
import threading

import httpx
import pytest
from django.http import HttpResponse
from django.urls import path
from django.utils import translation

from lounge.server.handler import OneThreadHandler
from tests.support.processes import on_own_loop

pytestmark = pytest.mark.urls(__name__)

threads, together = [], threading.Barrier(2)


def view(request):
    threads.append(threading.current_thread())
    if "meet" in request.GET:
        together.wait(30)
    return HttpResponse(translation.get_language())


view.is_impersonal = True
urlpatterns = [path("", view)]


def test_a_thread_serves_one_request_after_another_but_never_two_at_once(lounge_db):
    async def visit():
        transport = httpx.ASGITransport(OneThreadHandler())
        async with httpx.AsyncClient(transport=transport, base_url="http://127.0.0.1") as browser:
            french = await browser.get("/", headers={"Accept-Language": "fr"})
            english = await browser.get("/")
            both = await asyncio.gather(browser.get("/?meet"), browser.get("/?meet"))
        return [answer.text for answer in (french, english, *both)]

    assert on_own_loop(visit()) == ["fr", "en-gb", "en-gb", "en-gb"]
    assert threads[0] is threads[1]
    assert threads[2] is not threads[3]
