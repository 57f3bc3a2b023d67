"""Making the links and codes that lead into an account, as a person's browser would."""

from django.test import Client

from tests.support.members import PASSWORD
from tests.support.visitors import Page

ANDROID = (
    "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) "
    "Chrome/120.0.0.0 Mobile Safari/537.36"
)
NEW_PASSWORD = "suya at night"


def browser(user=None, **options):
    """A client that has opened a page, and so has the cookie that tells it from any other."""
    client = Client(**options)
    client.get("/accounts/login/")
    if user:
        client.force_login(user)
    return client


def marked(response, marker):
    [element] = Page(response.text).all(f"[{marker}]")
    return element[marker] or element["href"]


def move_link(client, **fields):
    return marked(client.post("/accounts/move/", fields), "data-move-link")


def new_code(client):
    answer = client.post("/accounts/recovery-code/", {"password": PASSWORD}, follow=True)
    return marked(answer, "data-recovery-code")


def recover(client, name, code, password=NEW_PASSWORD):
    form = {"username": name, "code": code, "password1": password, "password2": password}
    return client.post("/accounts/recover/", form, follow=True)


def notice_on(client):
    return Page(client.get("/rules/").text).text("#unread p")
