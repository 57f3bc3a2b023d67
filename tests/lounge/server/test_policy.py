import pytest


@pytest.mark.parametrize(
    ("site", "sockets"),
    [("", "ws://192.168.1.5:8000"), ("https://whot.example", "wss://whot.example")],
)
def test_a_page_may_open_sockets_to_the_site_alone(client, settings, site, sockets):
    settings.WHOT_URL = site
    response = client.get("/offline/", headers={"Host": "192.168.1.5:8000"})
    directives = map(str.split, response["Content-Security-Policy"].split(";"))
    sources = {name: set(values) for name, *values in directives}
    assert sources["connect-src"] == {"'self'", sockets}


def test_a_redirect_is_spared_the_policy(client, db):
    response = client.get("/accounts/download/")
    assert (response.status_code, response.content) == (302, b"")
    assert "Content-Security-Policy" not in response


def test_a_host_cannot_write_the_policy(client):
    response = client.get("/offline/", headers={"Host": "a; script-src *"})
    assert response.status_code == 400
    assert "script-src" not in response["Content-Security-Policy"]
