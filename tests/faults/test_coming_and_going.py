"""People sign in and delete their accounts on one process while the other deals their night."""

import re
from concurrent.futures import ThreadPoolExecutor

from tests.faults.callers import visitor
from tests.support.members import PASSWORD

NIGHTS = 4


def member(site, name):
    browser = visitor(site, process=1)
    browser.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)
    return browser


def test_every_night_is_dealt_and_everybody_gets_through(site):
    for number in range(NIGHTS):
        host, *people = site.arrange("people", 3)
        organiser = visitor(site, host, 0)
        night = organiser.post("/nights/", name="Busy night", rounds=3).url.path
        member(site, f"Returning {number}")
        guest, leaver = visitor(site, process=1), member(site, f"Leaving {number}")
        guest.post("/accounts/name/", name="Visitor")
        for player in (guest, leaver, *(visitor(site, person, 0) for person in people)):
            player.post(f"{night}join/")

        with ThreadPoolExecutor(3) as at_once:
            sign_in = {"username": f"Returning {number}", "password": PASSWORD}
            answers = [
                at_once.submit(guest.post, "/accounts/login/", **sign_in),
                at_once.submit(leaver.post, "/accounts/delete/", old_password=PASSWORD),
                at_once.submit(organiser.post, f"{night}start/"),
            ]
        assert [answer.result().status_code for answer in answers] == [200] * 3
        seated = site.rows(
            "SELECT username FROM accounts_user u JOIN tables_seat s ON s.user_id = u.id "
            "JOIN tables_table t ON t.id = s.table_id JOIN nights_roundgame f USING (game_id) "
            "WHERE f.night_id = (SELECT max(id) FROM nights_night)"
        )
        wanted = {f"Returning {number}", *(person["name"] for person in people)}
        assert {name for (name,) in seated} == wanted
    # Only the deal is under test, so nobody plays.
    site.idle |= {code for (code,) in site.rows("SELECT code FROM tables_table")}
    assert not site.rows("SELECT 1 FROM accounts_user WHERE username LIKE 'Leaving%'")
    assert not re.search("Traceback|cannot be used", site.log)
